#include "bitboard/sliced/board.h"

#include "bitboard/sliced/steps.h"

namespace chuhe::sliced {

[[gnu::flatten]] void SlicedBoard::assign(const Position& position) {
    const Colour enemy = position.side_to_move();
    replier_ = opposite(enemy);
    pieces_ = position;
    for_each_point([this](int file, int rank) {
        const Cell cell = cell_at(file, rank);
        open[cell] = room[cell] = all_lanes();
        chariots[cell] = cannons[cell] = horses[cell] = soldiers[cell] = no_lanes();
        enemy_general[cell] = no_lanes();
    });
    const auto set = [this](Plane& plane, Bitboard points, Lanes lanes) {
        points.for_each([&](Square square) { plane[cell_of(square, replier_)] = lanes; });
    };
    const Bitboard general = position.pieces(enemy, PieceType::General);
    set(open, position.occupied(), no_lanes());
    set(room, position.pieces(replier_), no_lanes());
    set(chariots, position.pieces(enemy, PieceType::Chariot) | general, all_lanes());
    set(cannons, position.pieces(enemy, PieceType::Cannon), all_lanes());
    set(horses, position.pieces(enemy, PieceType::Horse), all_lanes());
    set(soldiers, position.pieces(enemy, PieceType::Soldier), all_lanes());
    set(enemy_general, general, all_lanes());
}

[[gnu::flatten]] void SlicedBoard::play(const SlicedMoves& moves) {
    const std::array planes{&chariots, &cannons, &horses, &soldiers, &enemy_general};
    std::array<Lanes, planes.size()> is_mover;
    for (std::size_t type = 0; type < planes.size(); ++type) {
        is_mover[type] = moves.from.meets(*planes[type]);
    }
    for_each_point([&](int file, int rank) {
        const Cell cell = cell_at(file, rank);
        const Lanes left = moves.from.covers(file, rank);
        const Lanes entered = moves.to.covers(file, rank);
        open[cell] = (open[cell] | left) & ~entered;
        room[cell] |= entered;
#pragma GCC unroll 5
        for (std::size_t type = 0; type < planes.size(); ++type) {
            Lanes& here = (*planes[type])[cell];
            here = choose(entered, is_mover[type], here & ~left);
        }
    });
}

[[gnu::flatten]] Lanes SlicedBoard::enemy_in_check() const {
    constexpr int kFirstPalaceRank = 7;
    Lanes check = no_lanes();
    const auto hit = [&](Cell to, Lanes reaching) { check |= reaching & enemy_general[to]; };
    // Only the lines that run through the enemy's palace are walked.
    const auto add_slider = [&]<PieceType Type>(Square square) {
        const Cell from = cell_of(square, replier_);
        const Lanes present = ~room[from];
        const bool is_level = square.rank_for(replier_) >= kFirstPalaceRank;
        if (square.file() >= 3 && square.file() <= 5) {
            slide<Type>(open, from, kForward, present, hit);
            if (is_level) {
                slide<Type>(open, from, -kForward, present, hit);
            }
        }
        if (is_level) {
            slide<Type>(open, from, kSideways, present, hit);
            slide<Type>(open, from, -kSideways, present, hit);
        }
    };
    const auto add_leapers = [&]<PieceType Type> {
        const Colour enemy = opposite(replier_);
        for (Word rest = pieces(Type).half(enemy); rest != 0; rest = without_lowest_bit(rest)) {
            const Cell from = cell_of(Square::in_half(enemy, lowest_bit(rest)), replier_);
            for_each_target<Type>(open, from, ~room[from], hit);
        }
    };
    (pieces(PieceType::Chariot) | pieces(PieceType::General)).for_each([&](Square square) {
        add_slider.operator()<PieceType::Chariot>(square);
    });
    pieces(PieceType::Cannon).for_each([&](Square square) {
        add_slider.operator()<PieceType::Cannon>(square);
    });
    add_leapers.operator()<PieceType::Horse>();
    add_leapers.operator()<PieceType::Soldier>();
    return check;
}

}  // namespace chuhe::sliced
