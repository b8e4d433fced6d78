#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "support/text.h"

namespace chuhe {

/// The path that UTF-8 `text` names. On Windows, a path made from a plain string reads it in the
/// C locale, which garbles Chinese.
[[nodiscard]] inline std::filesystem::path utf8_path(std::string_view text) {
    return std::u8string{text.begin(), text.end()};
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
