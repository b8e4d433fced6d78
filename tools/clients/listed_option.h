// The options that another engine offers, and how it shows that it will not take a value.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chuhe::clients {

/// What an engine says of one of its options.
struct ListedOption {
    std::string name;
    /// "check", "spin", "combo", or a type whose values we cannot judge.
    std::string type{};
    /// Its default.
    std::string usual{};
    /// Of a spin.
    std::optional<double> min{};
    std::optional<double> max{};
    /// Of a combo.
    std::vector<std::string> choices{};

    /// `value` as the engine spells it. Throws InputError if the option cannot take it, for most
    /// engines would pass it over in silence and play with the value before.
    [[nodiscard]] std::string checked(std::string_view value) const;
};

/// The option with this name in any letter case and with any blanks, or null.
[[nodiscard]] const ListedOption* find_listed(std::span<const ListedOption> options,
                                              std::string_view name);

/// A name or a value of up to this length could be a part of any word.
inline constexpr std::size_t kShortWord = 4;

/// Whether a line in answer to setting an option says that it failed. No protocol has a form for
/// that, so it goes by the words, leaving out those of the name and the value.
[[nodiscard]] bool is_complaint(std::string line, std::string_view name, std::string_view value);

}  // namespace chuhe::clients
