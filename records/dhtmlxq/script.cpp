#include "records/dhtmlxq/script.h"

#include <utility>

#include "engine/notation/characters.h"
#include "support/text.h"

namespace chuhe {
namespace {

/// Takes `sign` and the white space before it, if they come next.
bool take_script_sign(std::string_view& script, char sign) {
    const std::size_t at = script.find_first_not_of(" \t\n");
    if (at == std::string_view::npos || script[at] != sign) {
        return false;
    }
    script.remove_prefix(at + 1);
    return true;
}

/// Appends the rest of a string to `text`. False if its closing quote is missing.
bool take_script_string(std::string_view& script, char quote, std::string& text) {
    for (bool is_escaped = false; !script.empty();) {
        const char byte = script.front();
        script.remove_prefix(1);
        if (std::exchange(is_escaped, false)) {
            text += byte == 'n' || byte == 'r' || byte == 't' ? ' ' : byte;
        } else if (byte == quote) {
            return true;
        } else if (byte == '\\') {
            is_escaped = true;
        } else {
            text += byte;
        }
    }
    return false;
}

/// Empty for the wrapper around a block.
std::string field_of_segment(std::string_view label) {
    constexpr std::string_view kPrefix = "dhtmlxq_";
    std::string name;
    for (const char byte : label) {
        name += static_cast<char>(ascii_lower(static_cast<unsigned char>(byte)));
    }
    if (name.starts_with(kPrefix.substr(0, kPrefix.size() - 1))) {
        return name.starts_with(kPrefix) ? name.substr(kPrefix.size()) : "";
    }
    return "move_" + name;
}

}  // namespace

std::optional<ScriptString> assigned_string(std::string_view script) {
    std::string_view rest = script.substr(kMovesVariable.size());
    ScriptString value;
    for (bool more = take_script_sign(rest, '='); more; more = take_script_sign(rest, '+')) {
        const bool is_single = take_script_sign(rest, '\'');
        if (!is_single && !take_script_sign(rest, '"')) {
            return std::nullopt;
        }
        value.is_closed = take_script_string(rest, is_single ? '\'' : '"', value.text);
        value.length = script.size() - rest.size();
    }
    return value.length > 0 ? std::optional{std::move(value)} : std::nullopt;
}

std::string add_segments(std::string_view list, std::vector<NamedField>& fields) {
    if (list.find('[') == std::string_view::npos) {
        fields.push_back({"movelist", std::string{list}});
        return "";
    }
    while (!(list = trimmed(list)).empty()) {
        const bool is_markup = list[0] == '<';
        const std::size_t end = list.find(is_markup ? '>' : ']');
        if (end == std::string_view::npos || (!is_markup && list[0] != '[')) {
            return "expected moves such as [0_1_0]7747[/0_1_0], not " + in_quotes(list);
        }
        const std::string_view label = list.substr(1, end - 1);
        list.remove_prefix(end + 1);
        std::string name = is_markup || label.starts_with('/') ? "" : field_of_segment(label);
        if (!name.empty()) {
            // Only a text can hold a bracket of its own.
            const std::string_view value =
                list.substr(0, list.find(name.starts_with("move") ? "[" : "[/"));
            list.remove_prefix(value.size());
            fields.push_back({std::move(name), std::string{value}});
        }
    }
    return "";
}

}  // namespace chuhe
