#include "search/tablebase/layout.h"

#include "bitboard/placement.h"

namespace chuhe::tablebase {
namespace {

/// The points that a type can reach, in the order in which a Bitboard yields them.
struct PointList {
    std::array<Square, kSquareCount> squares{};
    BySquare<std::size_t> numbers;
    std::size_t size = 0;
};

constexpr auto kAttackerPoints = [] {
    std::array<PointList, kAttackerTypes.size()> lists{};
    for (std::size_t kind = 0; kind < lists.size(); ++kind) {
        PointList& list = lists[kind];
        Bitboard::all().for_each([&](Square square) {
            if (can_stand_on({Colour::Red, kAttackerTypes[kind]}, square)) {
                list.numbers[square] = list.size;
                list.squares[list.size++] = square;
            }
        });
    }
    return lists;
}();

/// The ways to choose k of n. Like pieces on the points p < q < ... have the number
/// C(p, 1) + C(q, 2) + ..., which leaves no gap.
constexpr auto kChoose = [] {
    std::array<std::array<std::size_t, Material::kMostAttackers + 1>, kSquareCount + 1> ways{};
    ways[0][0] = 1;
    for (std::size_t n = 1; n < ways.size(); ++n) {
        ways[n][0] = 1;
        for (std::size_t k = 1; k < ways[n].size(); ++k) {
            ways[n][k] = ways[n - 1][k - 1] + ways[n - 1][k];
        }
    }
    return ways;
}();

std::size_t count_of_kind(const Material& material, std::size_t kind) {
    return static_cast<std::size_t>(material.count({Colour::Red, kAttackerTypes[kind]}));
}

}  // namespace

Attackers mirrored(const Attackers& attackers) {
    Attackers image{};
    for (std::size_t kind = 0; kind < attackers.size(); ++kind) {
        attackers[kind].for_each([&](Square square) { image[kind].toggle(square.mirrored()); });
    }
    return image;
}

Layout::Layout(const Material& material) : material_{material} {
    for (const Colour side : kColours) {
        camps_[index_of(side)] = &Camps::with(material.count({side, PieceType::Advisor}),
                                              material.count({side, PieceType::Elephant}));
    }
    for (std::size_t kind = 0; kind < placements_.size(); ++kind) {
        placements_[kind] = kChoose[kAttackerPoints[kind].size][count_of_kind(material, kind)];
        formations_ *= placements_[kind];
    }
}

std::size_t Layout::formation_of(const Attackers& attackers) const {
    std::size_t formation = 0;
    for (std::size_t kind = 0; kind < attackers.size(); ++kind) {
        formation *= placements_[kind];
        std::size_t nth = 0;
        attackers[kind].for_each([&](Square square) {
            formation += kChoose[kAttackerPoints[kind].numbers[square]][++nth];
        });
    }
    return formation;
}

Attackers Layout::attackers_in(std::size_t formation) const {
    Attackers attackers{};
    for (std::size_t kind = attackers.size(); kind-- > 0;) {
        std::size_t rest = formation % placements_[kind];
        formation /= placements_[kind];
        std::size_t point = kAttackerPoints[kind].size;
        for (std::size_t nth = count_of_kind(material_, kind); nth > 0; --nth) {
            point = nth == 1 ? rest : point;
            while (kChoose[point][nth] > rest) {
                --point;
            }
            rest -= kChoose[point][nth];
            attackers[kind].toggle(kAttackerPoints[kind].squares[point]);
        }
    }
    return attackers;
}

std::size_t Layout::entry_of(const Position& position, Colour armed) const {
    Attackers attackers;
    for (std::size_t kind = 0; kind < attackers.size(); ++kind) {
        const Bitboard points = position.pieces(armed, kAttackerTypes[kind]);
        attackers[kind] = {points.half(armed), points.half(opposite(armed))};
    }
    const Camps& defending = camps(Colour::Black);
    const std::size_t defence = defending.number_of(Camp::of(position, opposite(armed)));
    std::size_t camp = camps(Colour::Red).number_of(Camp::of(position, armed));
    if (!defending.is_upright(defence)) {
        attackers = mirrored(attackers);
        camp = camps(Colour::Red).mirror_of(camp);
    }
    const Colour mover = position.side_to_move() == armed ? Colour::Red : Colour::Black;
    const std::size_t row =
        row_of(mover, defending.upright_place_of(defence), formation_of(attackers));
    return (row * row_size()) + camp;
}

}  // namespace chuhe::tablebase
