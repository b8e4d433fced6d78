#pragma once

#include <algorithm>
#include <cstddef>
#include <future>
#include <vector>

namespace chuhe::train {

/// Calls `work(index)` for each index below `threads`, all at once, and passes on any exception.
void in_parallel(std::size_t threads, const auto& work) {
    std::vector<std::future<void>> others;
    for (std::size_t index = 1; index < threads; ++index) {
        others.push_back(std::async(std::launch::async, work, index));
    }
    work(0);
    std::ranges::for_each(others, &std::future<void>::get);
}

}  // namespace chuhe::train
