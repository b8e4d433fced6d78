// JavaScript's TextDecoder has the tables. Emscripten's iconv misreads part of GB18030, and cannot
// write it.
#include <emscripten/em_macros.h>

#include "records/encoding/by_character.h"

namespace chuhe {

/// Gives the number of bytes that it wrote, at most 8, or 0 if the character cannot be converted.
EM_IMPORT(convert)
std::size_t convert_character(Encoding from, Encoding to, const char* bytes, std::size_t size,
                              char* converted);

Codec::Conversion Codec::system_conversion(Encoding from, Encoding to) {
    return by_character(from, [from, to](std::string_view one) {
        if (is_ascii(one[0]) && !is_utf16(from) && !is_utf16(to)) {
            return std::string{one};
        }
        std::string bytes(8, '\0');
        return bytes.substr(0, convert_character(from, to, one.data(), one.size(), bytes.data()));
    });
}

}  // namespace chuhe
