// The pages of dpxq.com leave the moves out of their block, and give them to a variable of a
// script.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chuhe {

inline constexpr std::string_view kMovesVariable = "DhtmlXQ_movelist";

struct ScriptString {
    std::string text{};
    /// Of the whole assignment.
    std::size_t length = 0;
    bool is_closed = false;
};

/// `script` starts with kMovesVariable. Nothing unless that is given a string, which may be several
/// joined by "+".
[[nodiscard]] std::optional<ScriptString> assigned_string(std::string_view script);

/// The name is in lower case, without "DhtmlXQ_".
struct NamedField {
    std::string name;
    std::string value;
};

/// Appends the fields in a list of moves. It has bare digits, or whole fields, or segments such as
/// "[0_2_1]7242[/0_2_1]", which is the field move_0_2_1. Returns its fault, if it has one.
[[nodiscard]] std::string add_segments(std::string_view list, std::vector<NamedField>& fields);

}  // namespace chuhe
