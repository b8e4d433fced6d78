// JavaScript's TextDecoder has the tables, where Emscripten's iconv misreads part of GB18030 and
// cannot write it. It does not say where a conversion failed, so it gets one character at a time.
#include <emscripten/em_macros.h>

#include "records/encoding/encoding.h"
#include "support/utf8.h"

namespace chuhe {

/// Gives the number of bytes that it wrote, at most 8, or 0 if the character cannot be converted.
EM_IMPORT(convert)
std::size_t convert_character(Encoding from, Encoding to, const char* bytes, std::size_t size,
                              char* converted);

namespace {

/// The length of the first character, which may be more than `bytes` holds.
std::size_t first_length(Encoding encoding, std::string_view bytes) {
    const auto byte = [bytes](std::size_t at) { return at < bytes.size() ? bytes[at] & 0xFF : 0; };
    if (encoding == Encoding::Utf8) {
        return first_character(bytes).length;
    }
    if (is_utf16(encoding)) {
        return (byte(encoding == Encoding::Utf16Le ? 1 : 0) & 0xFC) == 0xD8 ? 4 : 2;
    }
    if (encoding == Encoding::Windows1252 || byte(0) <= 0x80 || byte(0) == 0xFF) {
        return 1;
    }
    return encoding == Encoding::Gb18030 && byte(1) >= '0' && byte(1) <= '9' ? 4 : 2;
}

}  // namespace

Codec::Conversion Codec::system_conversion(Encoding from, Encoding to) {
    return [from, to](std::string_view& input, std::string& output) {
        for (std::size_t length = 0;
             !input.empty() && (length = first_length(from, input)) <= input.size();
             input.remove_prefix(length)) {
            std::array<char, 8> bytes{input[0]};
            const bool is_alike = is_ascii(input[0]) && !is_utf16(from) && !is_utf16(to);
            const std::size_t size =
                is_alike ? 1 : convert_character(from, to, input.data(), length, bytes.data());
            if (size == 0) {
                return false;
            }
            output.append(bytes.data(), size);
        }
        return true;
    };
}

}  // namespace chuhe
