#include "tools/tablebase/unmoves.h"

#include <utility>

#include "bitboard/leapers.h"
#include "bitboard/placement.h"

namespace chuhe::tablebase {
namespace {

std::vector<CampStep> steps_from(const Camps& camps, const Camp& camp) {
    std::vector<CampStep> steps;
    const auto add = [&](Word Camp::* pieces, Square from, Word targets) {
        Bitboard{targets & ~camp.points(), 0}.for_each([&](Square to) {
            Camp next = camp;
            next.*pieces ^= (Word{1} << from.bit()) | (Word{1} << to.bit());
            const Word eye = Word{1} << ((from.bit() + to.bit()) / 2);
            steps.push_back({camps.number_of(next), pieces == &Camp::elephants ? eye : 0});
        });
    };
    Bitboard{camp.general, 0}.for_each(
        [&](Square from) { add(&Camp::general, from, home_point(from).general_steps); });
    Bitboard{camp.advisors, 0}.for_each(
        [&](Square from) { add(&Camp::advisors, from, home_point(from).advisor_steps); });
    Bitboard{camp.elephants, 0}.for_each([&](Square from) {
        add(&Camp::elephants, from,
            home_point(from).elephant_leaps[diagonal_blockers(from, camp.points())]);
    });
    return steps;
}

/// Calls `visit(from, path)` for each point from which a quiet move reaches `to`. The path is all
/// that must be empty, with that point.
template <class Visit>
void for_each_origin(PieceType type, Square to, Bitboard occupied, const Visit& visit) {
    const auto offer = [&](Square from, Bitboard path) {
        const bool is_open = (path & occupied).empty();
        if (is_open) {
            visit(from, path);
        }
        return is_open;
    };
    if (type == PieceType::Horse) {
        kHorseLeaps[to][0].for_each(
            [&](Square from) { offer(from, Bitboard{from} | Bitboard{horse_leg(from, to)}); });
    } else if (type == PieceType::Soldier) {
        soldier_origins(Colour::Red, to).for_each([&](Square from) {
            if (can_stand_on({Colour::Red, type}, from)) {
                offer(from, Bitboard{from});
            }
        });
    } else {
        for (const auto& [across, up] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            Bitboard path;
            for (int file = to.file() + across, rank = to.rank() + up;
                 Square::exists(file, rank) &&
                 offer({file, rank}, path |= Bitboard{Square{file, rank}});
                 file += across, rank += up) {
            }
        }
    }
}

}  // namespace

Unmoves::Unmoves(const Layout& layout) : layout_{layout} {
    for (const Colour side : kColours) {
        const Camps& camps = layout.camps(side);
        for (std::size_t camp = 0; camp < camps.size(); ++camp) {
            steps_[index_of(side)].push_back(steps_from(camps, camps[camp]));
        }
    }
}

void Unmoves::of_attackers(const Row& row, std::vector<RowStep>& steps) const {
    steps.clear();
    const Bitboard occupied =
        points_of(row.attackers) |
        Bitboard{0, layout_.camps(Colour::Black)[row.defending_camp].points()};
    for (std::size_t kind = 0; kind < row.attackers.size(); ++kind) {
        for (const Square to : row.attackers[kind]) {
            for_each_origin(kAttackerTypes[kind], to, occupied, [&](Square from, Bitboard path) {
                Attackers before = row.attackers;
                before[kind] ^= Bitboard{from} | Bitboard{to};
                steps.push_back(
                    {layout_.row_of(Colour::Red, row.defence, layout_.formation_of(before)),
                     path.half(Colour::Red)});
            });
        }
    }
}

// Each move of a stored position must be taken back exactly once, since the moves are counted. A
// move that leaves the defence tilted the other way leads to the mirror image of this row.
void Unmoves::of_defence(const Row& row, std::vector<RowStep>& steps) const {
    steps.clear();
    const Camps& camps = layout_.camps(Colour::Black);
    const bool stands_for_image = camps.mirror_of(row.defending_camp) != row.defending_camp;
    const Word blockers = points_of(row.attackers).half(Colour::Black);
    for (const CampStep& step : steps_[index_of(Colour::Black)][row.defending_camp]) {
        if ((step.eye & blockers) != 0) {
            continue;
        }
        const std::size_t defence = camps.upright_place_of(step.camp);
        if (camps.is_upright(step.camp)) {
            steps.push_back({layout_.row_of(Colour::Black, defence, row.formation)});
        }
        if (stands_for_image && camps.is_upright(camps.mirror_of(step.camp))) {
            const std::size_t formation = layout_.formation_of(mirrored(row.attackers));
            steps.push_back({layout_.row_of(Colour::Black, defence, formation), 0, true});
        }
    }
}

}  // namespace chuhe::tablebase
