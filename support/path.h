#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace chuhe {

/// The path that UTF-8 `text` names. On Windows, a path made from a plain string reads it in the
/// C locale, which garbles Chinese.
[[nodiscard]] inline std::filesystem::path utf8_path(std::string_view text) {
    return std::u8string{text.begin(), text.end()};
}

}  // namespace chuhe
