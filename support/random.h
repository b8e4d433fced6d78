#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace chuhe {

/// The SplitMix64 generator. It runs at compile time, and unlike the standard distributions it
/// gives the same numbers from a seed with every compiler.
class Random {
public:
    constexpr explicit Random(std::uint64_t seed) : state_{seed} {}

    constexpr std::uint64_t next() {
        state_ += 0x9E3779B97F4A7C15;
        std::uint64_t mixed = state_;
        mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
        return mixed ^ (mixed >> 31);
    }

    /// A number from 0 to `bound` - 1.
    constexpr std::size_t below(std::size_t bound) { return next() % bound; }

private:
    std::uint64_t state_;
};

/// Unlike std::shuffle, it gives the same order with every standard library.
template <class T>
void shuffle(std::span<T> items, Random& random) {
    for (std::size_t left = items.size(); left > 1; --left) {
        std::swap(items[left - 1], items[random.below(left)]);
    }
}

}  // namespace chuhe
