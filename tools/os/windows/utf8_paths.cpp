// GCC 12 writes a std::filesystem::path as UTF-8, but reads one with mbrtowc, which on Windows
// knows no UTF-8. The linker puts this function in its place.
#include <bit>
#include <cstddef>
#include <cwchar>

extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, std::size_t size,
                                      std::mbstate_t* state) {
    constexpr auto kMalformed = static_cast<std::size_t>(-1);
    constexpr auto kCutShort = static_cast<std::size_t>(-2);
    if (size == 0) {
        return kCutShort;
    }
    const auto give = [unit](unsigned code, std::size_t length) {
        if (unit != nullptr) {
            *unit = static_cast<wchar_t>(code);
        }
        return code != 0 ? length : 0;
    };
    // A character of four bytes is two units. The second waits in the state, for the last byte.
    if (state != nullptr && *state != 0) {
        const auto second = static_cast<unsigned>(*state);
        *state = 0;
        return give(second, 1);
    }

    const auto lead = static_cast<unsigned char>(bytes[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 0) {
        return give(lead, 1);
    }
    if (length == 1 || length > 4 || (length == 4 && state == nullptr)) {
        return kMalformed;
    }
    if (length > size) {
        return kCutShort;
    }
    unsigned code = lead & (0xFFU >> (length + 1));
    for (std::size_t at = 1; at < length; ++at) {
        const auto byte = static_cast<unsigned char>(bytes[at]);
        if (std::countl_one(byte) != 1) {
            return kMalformed;
        }
        code = (code << 6) | (byte & 0x3FU);
    }
    if (length < 4) {
        return code >= (length == 2 ? 0x80U : 0x800U) ? give(code, length) : kMalformed;
    }
    if (code < 0x10000 || code > 0x10FFFF) {
        return kMalformed;
    }
    *state = static_cast<std::mbstate_t>(0xDC00 | (code & 0x3FF));
    return give(0xD800 | ((code - 0x10000) >> 10), 3);
}
