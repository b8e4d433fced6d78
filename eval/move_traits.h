// What the policy sees of a quiet move, beyond its two points.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/attack_map.h"

namespace chuhe {

/// The open points from which each type would attack `target`, ignoring horses' legs.
struct AttackingPoints {
    AttackingPoints(const Position& position, Square target);

    /// By horse, chariot, cannon and soldier, which is the order of PieceType.
    static constexpr std::size_t kTypes = 4;
    std::array<Bitboard, kTypes> of_type;
};

/// The tactics of the quiet moves of one position. They are worked out once, as sets of points, and
/// turned into two bytes for each point, so that a move only looks up its own. Pins are ignored.
///
///     bit   the point's ground                         its aims: from there, the type would attack
///     0-2   their least attacker: none, lesser piece,   their general; a chariot;
///           horse, cannon or chariot, as 0 to 4         a loose horse or cannon
///     3     we defend it                                a defended horse or cannon
///     4     twice, so once besides the mover            a loose advisor, elephant or soldier
///     5     shields a major piece of ours that hangs    a piece of ours that hangs, to defend it
///     6     is the screen that our cannon needs to check
///     7     is one screen too many for our check        the type could be won there
///
/// A move has three traits. Each packs some of those bits into the index of a weight. `Other` says
/// that the move leaves another major piece hanging.
///
///     bit      8        7        6        5  4  3           2  1  0
///     safety   ground 0-3 of the origin --|  ground 0-4 of the target
///     aims     other    the target's aims 0-7 ----------------------|
///     lines    0        other    aims 7   origin's 5-7      target's 5-7
class MoveTraits {
    static constexpr std::size_t kPerTrait = 512;
    static constexpr std::size_t kPerType = 3 * kPerTrait;

    /// A byte for each point, on each of several boards. Transposing eight sets of points leaves
    /// the bytes of a board in eight runs of sixteen, and place_of() says where.
    static constexpr std::size_t kBoards = AttackingPoints::kTypes;
    static constexpr std::size_t kRun = sizeof(Bitboard);
    using PointBytes = std::array<std::uint8_t, 8 * kBoards * kRun>;
    [[nodiscard]] static std::size_t place_of(Square square) {
        return (square.index() % 8 * kBoards * kRun) + (square.index() / 8);
    }

public:
    /// Safety, aims and lines, each below kCount.
    using Traits = std::array<std::size_t, 3>;
    static constexpr std::size_t kCount = kPieceTypes.size() * kPerType;

    /// What the moves of one piece share.
    struct Origin {
        Traits traits;
        /// Which board has its aims, and which of their bits count.
        std::size_t board;
        unsigned aims;
    };

    MoveTraits(const Position& position, const AttackMap& map);

    [[nodiscard]] [[gnu::always_inline]] Origin origin(PieceType type, Square from) const {
        // Guards aim at nothing, and are as safe as a horse. A general never steps into attack.
        static constexpr std::array<std::uint8_t, kPieceTypeIndices> kBoardOf{0, 0, 0, 0,
                                                                              0, 1, 2, 3};
        static constexpr std::array<std::uint8_t, kPieceTypeIndices> kAimsOf{
            0, 0, 0x80, 0x80, 0xFF, 0xFF, 0xFF, 0xFF};
        const std::size_t ground = ground_[place_of(from)];
        const std::size_t other = std::size_t{any_hangs_} & std::size_t{from != lone_hanging_};
        const std::size_t first = (index_of(type) - 1) * kPerType;
        return {.traits = {first + ((ground & 15) << 5), first + kPerTrait + (other << 8),
                           first + (2 * kPerTrait) + (other << 7) + (ground >> 5 << 3)},
                .board = kBoardOf[index_of(type)],
                .aims = kAimsOf[index_of(type)]};
    }

    [[nodiscard]] [[gnu::always_inline]] Traits of(const Origin& origin, Square to) const {
        const std::size_t ground = ground_[place_of(to)];
        const std::size_t aims = aims_[place_of(to) + (origin.board * kRun)] & origin.aims;
        return {origin.traits[0] + (ground & 31), origin.traits[1] + aims,
                origin.traits[2] + (aims >> 7 << 6) + (ground >> 5)};
    }

private:
    alignas(64) PointBytes ground_;
    alignas(64) PointBytes aims_;
    /// Whether a major piece of ours hangs, and its point if it is the only one.
    bool any_hangs_ = false;
    Square lone_hanging_ = PieceList::kCaptured;
};

}  // namespace chuhe
