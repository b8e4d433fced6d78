#include "iconv.h"

#include <windows.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

namespace {

constexpr UINT kUtf16Le = 1200;
constexpr UINT kUtf16Be = 1201;
constexpr UINT kGbk = 936;
constexpr UINT kGb18030 = 54936;
constexpr UINT kBig5 = 950;
constexpr UINT kWestern = 1252;

struct Conversion {
    UINT from;
    UINT to;
};

/// Zero for an unknown name.
UINT page_named(std::string_view name) {
    const std::array<std::pair<std::string_view, UINT>, 6> pages{{
        {"UTF-8", CP_UTF8},
        {"UTF-16LE", kUtf16Le},
        {"UTF-16BE", kUtf16Be},
        {"GB18030", IsValidCodePage(kGb18030) != 0 ? kGb18030 : kGbk},
        {"Big5", kBig5},
        {"Windows-1252", kWestern},
    }};
    const auto* const found = std::ranges::find(pages, name, &decltype(pages)::value_type::first);
    return found != pages.end() ? found->second : 0;
}

/// The length of the first character, which may be more than `bytes` holds.
std::size_t first_length(UINT page, std::string_view bytes) {
    const auto byte = [bytes](std::size_t at) -> unsigned char {
        return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
    };
    const bool leads = byte(0) > 0x80 && byte(0) < 0xFF;
    switch (page) {
        case CP_UTF8: return static_cast<std::size_t>(std::clamp(std::countl_one(byte(0)), 1, 4));
        case kUtf16Le: return (byte(1) & 0xFC) == 0xD8 ? 4 : 2;
        case kUtf16Be: return (byte(0) & 0xFC) == 0xD8 ? 4 : 2;
        case kGbk:
        case kGb18030: return !leads ? 1 : byte(1) >= '0' && byte(1) <= '9' ? 4 : 2;
        case kBig5: return leads ? 2 : 1;
        default: return 1;
    }
}

void swap_bytes(std::wstring& units) {
    for (wchar_t& unit : units) {
        unit = std::rotl(static_cast<std::uint16_t>(unit), 8);
    }
}

/// One character in UTF-16. Empty if it is malformed.
std::wstring widen(UINT page, std::string_view bytes) {
    std::wstring units(2, L'\0');
    if (page == kUtf16Le || page == kUtf16Be) {
        // A lone surrogate passes, and is refused by narrow().
        units.resize(bytes.size() / 2);
        std::memcpy(units.data(), bytes.data(), bytes.size());
        if (page == kUtf16Be) {
            swap_bytes(units);
        }
        return units;
    }
    units.resize(static_cast<std::size_t>(
        MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(),
                            static_cast<int>(bytes.size()), units.data(), 2)));
    return units;
}

/// One character in the code page. Empty if the page lacks it.
std::string narrow(UINT page, std::wstring units) {
    std::string bytes(8, '\0');
    if (page == kUtf16Le || page == kUtf16Be) {
        if (page == kUtf16Be) {
            swap_bytes(units);
        }
        bytes.resize(2 * units.size());
        std::memcpy(bytes.data(), units.data(), bytes.size());
        return bytes;
    }
    const bool holds_all = page == CP_UTF8 || page == kGb18030;
    BOOL replaced = FALSE;
    const int size = WideCharToMultiByte(
        page, holds_all ? WC_ERR_INVALID_CHARS : WC_NO_BEST_FIT_CHARS, units.data(),
        static_cast<int>(units.size()), bytes.data(), 8, nullptr, holds_all ? nullptr : &replaced);
    bytes.resize(replaced != FALSE ? 0 : static_cast<std::size_t>(size));
    return bytes;
}

std::size_t failure(int cause) {
    errno = cause;
    return static_cast<std::size_t>(-1);
}

}  // namespace

void* iconv_open(const char* to, const char* from) {
    const Conversion conversion{.from = page_named(from), .to = page_named(to)};
    return conversion.from != 0 && conversion.to != 0 ? new Conversion{conversion}
                                                      : std::bit_cast<void*>(failure(EINVAL));
}

std::size_t iconv(void* converter, char** input, std::size_t* unread, char** output,
                  std::size_t* room) {
    const auto [from, to] = *static_cast<const Conversion*>(converter);
    while (*unread > 0) {
        const std::size_t length = first_length(from, {*input, *unread});
        if (length > *unread) {
            return failure(EINVAL);
        }
        const std::string bytes = narrow(to, widen(from, {*input, length}));
        if (bytes.empty() || bytes.size() > *room) {
            return failure(bytes.empty() ? EILSEQ : E2BIG);
        }
        *output = std::ranges::copy(bytes, *output).out;
        *room -= bytes.size();
        *input += length;
        *unread -= length;
    }
    return 0;
}

int iconv_close(void* converter) {
    delete static_cast<Conversion*>(converter);
    return 0;
}
