#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "support/text.h"
#include "support/utf8.h"

namespace chuhe {

/// The path that UTF-8 `text` names. On Windows, a path made from a plain string reads it in the
/// C locale, which garbles Chinese.
[[nodiscard]] inline std::filesystem::path utf8_path(std::string_view text) {
    if constexpr (sizeof(std::filesystem::path::value_type) == 1) {
        return text;
    }
    // A path of wide characters would throw at the first byte that is not UTF-8.
    std::u32string codes;
    for (Character next; (next = first_character(text)).length > 0;
         text.remove_prefix(next.length)) {
        codes += next.code;
    }
    return codes;
}

/// The paths in a list such as "a.obk;b.obk", as GUIs send them.
[[nodiscard]] inline std::vector<std::filesystem::path> path_list(std::string_view text) {
    std::vector<std::filesystem::path> paths;
    for (const std::string_view name : split_at(text, ';')) {
        if (!name.empty()) {
            paths.push_back(utf8_path(name));
        }
    }
    return paths;
}

}  // namespace chuhe
