#include "tools/train/self_play.h"

#include <cstdlib>

#include "engine/play/adjudication.h"
#include "engine/play/random_opening.h"
#include "eval/network.h"

namespace chuhe::train {
namespace {

/// Looser than a match's: the network must see leads too, but no piece may simply hang.
constexpr Balance kBalance{.leeway = 150, .nodes = 500};

/// These end the games whose rest would teach little.
constexpr Adjudication kAdjudication{
    .resign = ResignRule{.move_count = 2, .score = 1100, .two_sided = true},
    .draw = DrawRule{.move_number = 40, .move_count = 6, .score = 12},
    .max_idle_plies = 50};

/// Whether half the major pieces are gone, or one side is about a major piece ahead.
bool has_left_middlegame(const Position& position, int score) {
    constexpr int kClearLead = 450;
    return Network::bucket_of(position) < 2 || std::abs(score) >= kClearLead;
}

}  // namespace

TrainingGame play_training_game(Engine& engine, std::uint64_t nodes, std::uint64_t seed,
                                Length length, const std::stop_token& stop_token) {
    Random random{seed};
    const int plies = 8 + static_cast<int>(random.below(12));
    Game game = OpeningMaker{}.make(Game{}, plies, random.next(), kBalance);

    TrainingGame record{.result = Result::Ongoing};
    for (const Move move : game.moves()) {
        record.moves.push_back({move, std::nullopt});
    }
    engine.new_game();
    Adjudicator adjudicator{kAdjudication};
    while (record.result == Result::Ongoing && !stop_token.stop_requested()) {
        const Report report = engine.search(game, {.nodes = 50 * nodes, .soft_nodes = nodes});
        const Move move = report.best_move();
        // The evaluation is only ever trusted in quiet positions, so only those are learnt.
        const bool quiet = !game.history().in_check() && !game.position().at(move.to()) &&
                           !report.score().is_decisive();
        record.moves.push_back(
            {move, quiet ? std::optional{report.score().points()} : std::nullopt});
        if (length == Length::Middlegame && quiet &&
            has_left_middlegame(game.position(), report.score().points())) {
            break;
        }
        game.play(move);
        record.result = adjudicator.after_move(game, report.score()).result;
    }
    return record;
}

}  // namespace chuhe::train
