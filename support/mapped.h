#pragma once

#include <functional>
#include <type_traits>
#include <vector>

namespace chuhe {

/// What `convert`, a function or a member, gives for each of the items. It is called in their
/// order.
template <class Items, class Convert>
[[nodiscard]] auto mapped(const Items& items, const Convert& convert) {
    std::vector<std::decay_t<decltype(std::invoke(convert, *std::begin(items)))>> results;
    results.reserve(std::size(items));
    for (const auto& item : items) {
        results.push_back(std::invoke(convert, item));
    }
    return results;
}

}  // namespace chuhe
