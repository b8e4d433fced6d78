#pragma once

#include <cstdint>
#include <string_view>

namespace chuhe {

/// FNV-1a, to tell whether bytes have changed. To go on from earlier bytes, pass their checksum.
[[nodiscard]] constexpr std::uint64_t checksum(std::string_view bytes,
                                               std::uint64_t sum = 0xCBF29CE484222325) {
    for (const char byte : bytes) {
        sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    }
    return sum;
}

}  // namespace chuhe
