#include <fmt/format.h>

#include "records/game_source.h"

namespace chuhe {

void drop_bad_variations(Reading& reading, GameTree::Node main_end, std::span<const DeadEnd> ends) {
    constexpr std::size_t kMostTold = 20;
    if (ends.empty()) {
        return;
    }
    GameTree& game = *reading.game;
    const auto number_of = [](GameTree::Node node) { return static_cast<std::size_t>(node); };

    // A move stays if it leads to the end of the main line, or of a line without a fault.
    std::vector<bool> kept(game.size() + 1);
    for (std::size_t number = 0; number < kept.size(); ++number) {
        kept[number] = !game.next(static_cast<GameTree::Node>(number));
    }
    for (const DeadEnd& end : ends) {
        kept[number_of(end.last_legal)] = false;
    }
    kept[number_of(main_end)] = true;
    for (std::size_t number = game.size(); number > 0; --number) {
        if (kept[number]) {
            kept[number_of(game.parent(static_cast<GameTree::Node>(number)))] = true;
        }
    }

    for (const auto& [last_legal, cause] : ends.first(std::min(ends.size(), kMostTold))) {
        std::string start;
        for (GameTree::Node node = last_legal; !kept[number_of(node)]; node = game.parent(node)) {
            start = fmt::format(" that starts with {} at ply {}", game.move(node).text(),
                                game.ply(node));
        }
        reading.warnings.push_back(fmt::format("dropped the variation{}: {}", start, cause));
    }
    if (ends.size() > kMostTold) {
        reading.warnings.push_back(fmt::format("further variations dropped for an illegal move: {}",
                                               ends.size() - kMostTold));
    }
    game.keep_only(kept);
}

}  // namespace chuhe
