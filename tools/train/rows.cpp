#include "tools/train/rows.h"

#include <algorithm>
#include <vector>

namespace chuhe::train::rows {
namespace {

std::vector<Group> list_groups(bool has_relations, bool has_tables) {
    std::vector<Group> list;
    const auto add = [&list](std::size_t first, bool is_central, auto factor_of) {
        Group group{static_cast<std::uint16_t>(first), {}, is_central};
        for (std::size_t view = 0; view < kViews; ++view) {
            group.factors[view] = static_cast<std::uint16_t>(factor_of(view));
        }
        list.push_back(group);
    };
    for (std::size_t pair = 0; pair < OutputBucket::kCount; pair += 2) {
        add(output(OutputBucket{pair}, 0), false, [pair](std::size_t row) {
            // The last bucket has no partner.
            const std::size_t index = pair + (row / 2);
            return index < OutputBucket::kCount ? phase(OutputBucket{index}.phase(), row % 2)
                                                : kNone;
        });
    }
    Input::for_each_first_placement([&](Piece placed, Square square) {
        const bool is_central = square == square.mirrored();
        const std::size_t shared = piece(placed, square);
        for (std::size_t number = 0; has_tables && number < Generals::kTables; ++number) {
            add(shared + table(number), is_central,
                [=](std::size_t view) { return shared + view; });
        }
        add(shared, is_central, [](std::size_t) { return kNone; });
        for (unsigned n = 0; has_relations && n < Input::relations_of(placed.type()); ++n) {
            const std::size_t kind = (index_of(placed.type()) * kFactorsPerType) + n;
            add(kFirstRelation + Input::nth_relation(placed, square, n).index(), is_central,
                [=](std::size_t view) { return kFirstFactor + (2 * kind) + (view / kBlackView); });
        }
    });
    for (unsigned number = 0; has_relations && number < Matchup::kCount; ++number) {
        const std::size_t force = number / Matchup::kGuards;
        add(kFirstRelation + Input::of_matchup(Colour::Red, number).index(), true,
            [=](std::size_t view) { return kFirstForce + (2 * force) + (view / kBlackView); });
    }
    // In the order of memory, but with the pieces' factors last.
    std::ranges::sort(list, {},
                      [](Group group) { return std::pair{!group.has_factors(), group.first}; });
    return list;
}

}  // namespace

std::span<const Group> groups(NetworkShape shape) {
    static const std::array lists{list_groups(false, false), list_groups(true, false),
                                  list_groups(false, true), list_groups(true, true)};
    return lists[(shape.has_relations ? 1U : 0U) + (shape.has_general_tables ? 2U : 0U)];
}

}  // namespace chuhe::train::rows
