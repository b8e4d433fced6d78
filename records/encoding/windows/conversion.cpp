// Windows does not say where a conversion failed, so it is given one character at a time.
#include <windows.h>

#include <algorithm>

#include "engine/notation/characters.h"
#include "records/encoding/encoding.h"

namespace chuhe {
namespace {

constexpr UINT kGbkPage = 936;
constexpr UINT kGb18030Page = 54936;

UINT page_of(Encoding encoding) {
    switch (encoding) {
        case Encoding::Gb18030: return IsValidCodePage(kGb18030Page) ? kGb18030Page : kGbkPage;
        case Encoding::Big5: return 950;
        case Encoding::Windows1252: return 1252;
        default: return CP_UTF8;
    }
}

/// The length of the first character, which may be more than `bytes` holds.
std::size_t first_length(Encoding encoding, std::string_view bytes) {
    const auto byte = [bytes](std::size_t at) {
        return static_cast<BYTE>(at < bytes.size() ? bytes[at] : '\0');
    };
    if (encoding == Encoding::Utf8) {
        return first_character(bytes).length;
    }
    if (is_utf16(encoding)) {
        return IS_HIGH_SURROGATE(byte(encoding == Encoding::Utf16Le ? 1 : 0) << 8) ? 4 : 2;
    }
    if (encoding == Encoding::Gb18030 && IsDBCSLeadByteEx(kGbkPage, byte(0))) {
        return is_ascii_digit(byte(1)) ? 4 : 2;
    }
    return encoding == Encoding::Big5 && IsDBCSLeadByteEx(page_of(encoding), byte(0)) ? 2 : 1;
}

/// Empty if the character is malformed.
std::wstring widen(Encoding encoding, std::string_view bytes) {
    std::wstring units(2, L'\0');
    if (is_utf16(encoding)) {
        bytes.copy(reinterpret_cast<char*>(units.data()), bytes.size());
        if (encoding == Encoding::Utf16Be) {
            std::ranges::transform(units, units.begin(), _byteswap_ushort);
        }
        return units.substr(0, bytes.size() / 2);
    }
    const int size = MultiByteToWideChar(page_of(encoding), MB_ERR_INVALID_CHARS, bytes.data(),
                                         static_cast<int>(bytes.size()), units.data(), 2);
    // Windows gives Hong Kong's additions to Big5 as characters for private use.
    const bool is_private = encoding == Encoding::Big5 && units[0] >= 0xE000 && units[0] < 0xF900;
    return units.substr(0, is_private ? 0 : static_cast<std::size_t>(size));
}

/// Empty if the encoding lacks the character.
std::string narrow(Encoding encoding, std::wstring units) {
    if (is_utf16(encoding)) {
        if (encoding == Encoding::Utf16Be) {
            std::ranges::transform(units, units.begin(), _byteswap_ushort);
        }
        return {reinterpret_cast<const char*>(units.data()), 2 * units.size()};
    }
    const UINT page = page_of(encoding);
    const bool holds_all = page == CP_UTF8 || page == kGb18030Page;
    std::string bytes(8, '\0');
    BOOL replaced = FALSE;
    const int size = WideCharToMultiByte(
        page, holds_all ? WC_ERR_INVALID_CHARS : WC_NO_BEST_FIT_CHARS, units.data(),
        static_cast<int>(units.size()), bytes.data(), 8, nullptr, holds_all ? nullptr : &replaced);
    return bytes.substr(0, replaced ? 0 : static_cast<std::size_t>(size));
}

}  // namespace

Codec::Conversion Codec::system_conversion(Encoding from, Encoding to) {
    return [from, to](std::string_view& input, std::string& output) {
        for (std::size_t length = 0;
             !input.empty() && (length = first_length(from, input)) <= input.size();
             input.remove_prefix(length)) {
            const std::string bytes = narrow(to, widen(from, input.substr(0, length)));
            if (bytes.empty()) {
                return false;
            }
            output += bytes;
        }
        return true;
    };
}

}  // namespace chuhe
