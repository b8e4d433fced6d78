#include "tools/train/rows.h"

#include <vector>

namespace chuhe::train::rows {

std::span<const Group> groups(NetworkShape shape) {
    static const std::vector<Group> all = [] {
        std::vector<Group> list;
        const auto add = [&list](std::size_t first, std::size_t factors, Square square) {
            list.push_back({static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(factors),
                            square == square.mirrored()});
        };
        Input::for_each_first_placement(
            [&](Piece placed, Square square) { add(piece(placed, square), 0, square); });
        Input::for_each_first_placement([&](Piece placed, Square square) {
            for (unsigned n = 0; n < Input::relations_of(placed.type()); ++n) {
                add(kFirstRelation + Input::nth_relation(placed, square, n).index(),
                    kFirstFactor + (2 * ((index_of(placed.type()) * kFactorsPerType) + n)), square);
            }
        });
        return list;
    }();
    return std::span{all}.first(shape.has_relations ? all.size() : Input::kPieceCount / kViews);
}

}  // namespace chuhe::train::rows
