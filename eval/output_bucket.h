#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "bitboard/piece_list.h"

namespace chuhe {

/// Which of the network's output weights score a position. There is a set for each pair of armies,
/// the mover's and the other's. An army is a count of chariots, and one of horses and cannons.
class OutputBucket {
    static constexpr std::size_t kMinorCounts = 5;
    static constexpr std::size_t kArmies = 3 * kMinorCounts;

public:
    static constexpr std::size_t kCount = kArmies * kArmies;
    static constexpr std::size_t kPhases = 4;

    constexpr explicit OutputBucket(std::size_t index) : index_{static_cast<std::uint8_t>(index)} {}
    OutputBucket(const PieceList& pieces, Colour mover)
        : OutputBucket{(kArmies * army_of(pieces, mover)) + army_of(pieces, opposite(mover))} {}
    explicit OutputBucket(const Position& position)
        : OutputBucket{PieceList{position}, position.side_to_move()} {}

    [[nodiscard]] constexpr std::size_t index() const { return index_; }
    /// 0 with up to three chariots, horses and cannons left, and one more for each three more.
    [[nodiscard]] constexpr std::size_t phase() const { return kPhaseOfBucket[index_]; }

private:
    static constexpr auto kPhaseOfBucket = [] {
        const auto majors = [](std::size_t army) {
            return (army / kMinorCounts) + (army % kMinorCounts);
        };
        std::array<std::uint8_t, kCount> phases{};
        for (std::size_t index = 1; index < kCount; ++index) {
            phases[index] = static_cast<std::uint8_t>(
                (majors(index / kArmies) + majors(index % kArmies) - 1) / 3);
        }
        return phases;
    }();

    /// By which of a side's first six slots hold a piece. The first two are the chariots'.
    static constexpr auto kArmyOfSlots = [] {
        std::array<std::uint8_t, 64> armies{};
        for (unsigned slots = 0; slots < armies.size(); ++slots) {
            armies[slots] = static_cast<std::uint8_t>(
                (int{kMinorCounts} * std::popcount(slots & 3)) + std::popcount(slots >> 2));
        }
        return armies;
    }();

    [[nodiscard]] static std::size_t army_of(const PieceList& pieces, Colour side) {
        const std::size_t first = PieceList::kSlotsPerSide * index_of(side);
        return kArmyOfSlots[(pieces.present() >> first) % kArmyOfSlots.size()];
    }

    std::uint8_t index_;
};

}  // namespace chuhe
