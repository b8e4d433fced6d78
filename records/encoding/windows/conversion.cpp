#include <windows.h>

#include <algorithm>

#include "records/encoding/by_character.h"

namespace chuhe {
namespace {

constexpr UINT kGbkPage = 936;
constexpr UINT kGb18030Page = 54936;

UINT page_of(Encoding encoding) {
    // Wine lacks it, and looks through a folder each time that it is asked.
    static const bool has_gb18030 = IsValidCodePage(kGb18030Page);
    switch (encoding) {
        case Encoding::Gb18030: return has_gb18030 ? kGb18030Page : kGbkPage;
        case Encoding::Big5: return 950;
        case Encoding::Windows1252: return 1252;
        default: return CP_UTF8;
    }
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
    return by_character(from, [=](std::string_view one) { return narrow(to, widen(from, one)); });
}

}  // namespace chuhe
