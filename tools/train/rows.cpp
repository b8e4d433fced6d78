#include "tools/train/rows.h"

#include <vector>

namespace chuhe::train::rows {

std::span<const Group> groups(NetworkShape shape) {
    static const std::vector<Group> all = [] {
        std::vector<Group> list;
        const auto add = [&list](std::size_t first, std::size_t factors, bool is_central) {
            list.push_back({static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(factors),
                            is_central});
        };
        Input::for_each_first_placement([&](Piece placed, Square square) {
            add(piece(placed, square), 0, square == square.mirrored());
        });
        Input::for_each_first_placement([&](Piece placed, Square square) {
            for (unsigned n = 0; n < Input::relations_of(placed.type()); ++n) {
                add(kFirstRelation + Input::nth_relation(placed, square, n).index(),
                    kFirstFactor + (2 * ((index_of(placed.type()) * kFactorsPerType) + n)),
                    square == square.mirrored());
            }
        });
        for (unsigned number = 0; number < Matchup::kCount; ++number) {
            add(kFirstRelation + Input::of_matchup(Colour::Red, number).index(),
                kFirstForce + (2 * std::size_t{number / Matchup::kGuards}), true);
        }
        return list;
    }();
    return std::span{all}.first(shape.has_relations ? all.size() : Input::kPieceCount / kViews);
}

}  // namespace chuhe::train::rows
