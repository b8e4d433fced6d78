#pragma once

#include <cstddef>
#include <span>

namespace chuhe {

/// Starts to fetch the cache line at `address`.
inline void prefetch_line(const void* address) {
    __builtin_prefetch(address);
    // GCC takes a function that only prefetches for one without effects, and drops calls to it.
    asm volatile("");
}

/// Starts to fetch `items` into the cache.
template <class T, std::size_t kExtent>
void prefetch_all(std::span<T, kExtent> items) {
    constexpr std::size_t kCacheLine = 64;
    const std::span bytes = std::as_bytes(items);
    // GCC does not unroll a loop whose condition is a call.
    const std::size_t size = bytes.size();
#pragma GCC unroll 16
    for (std::size_t offset = 0; offset < size; offset += kCacheLine) {
        prefetch_line(&bytes[offset]);
    }
}

}  // namespace chuhe
