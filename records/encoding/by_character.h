// For a system that does not say where a conversion failed, and so gets one character at a time.
#pragma once

#include "records/encoding/encoding.h"
#include "support/utf8.h"

namespace chuhe {

/// The length of the first character, which may be more than `bytes` holds.
[[nodiscard]] inline std::size_t first_length(Encoding encoding, std::string_view bytes) {
    const auto byte = [bytes](std::size_t at) { return at < bytes.size() ? bytes[at] & 0xFF : 0; };
    if (encoding == Encoding::Utf8) {
        return first_character(bytes).length;
    }
    if (is_utf16(encoding)) {
        const bool is_surrogate = (byte(encoding == Encoding::Utf16Le ? 1 : 0) & 0xFC) == 0xD8;
        return is_surrogate ? 4 : 2;
    }
    if (encoding == Encoding::Windows1252 || byte(0) <= 0x80 || byte(0) == 0xFF) {
        return 1;
    }
    return encoding == Encoding::Gb18030 && byte(1) >= '0' && byte(1) <= '9' ? 4 : 2;
}

/// A Codec's conversion from `convert`, which gives a character's new bytes, or none if it cannot.
[[nodiscard]] auto by_character(Encoding from, auto convert) {
    return [from, convert](std::string_view& input, std::string& output) {
        for (std::size_t length = 0;
             !input.empty() && (length = first_length(from, input)) <= input.size();
             input.remove_prefix(length)) {
            const std::string bytes = convert(input.substr(0, length));
            if (bytes.empty()) {
                return false;
            }
            output += bytes;
        }
        return true;
    };
}

}  // namespace chuhe
