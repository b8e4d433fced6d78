#include "tools/train/self_play.h"

#include <cstdlib>

#include "support/random.h"

namespace chuhe::train {
namespace {

/// An opening that leaves one side this far ahead is thrown away.
constexpr int kLargestOpeningLead = 350;

/// Ends games whose rest would teach little.
class Adjudicator {
public:
    Result after(const Game& game, Score score) {
        const int for_red =
            game.position().side_to_move() == Colour::Red ? score.points() : -score.points();
        lopsided_plies_ = std::abs(for_red) >= kWinningLead ? lopsided_plies_ + 1 : 0;
        level_plies_ = std::abs(for_red) <= kLevel ? level_plies_ + 1 : 0;
        if (score.is_mate() || lopsided_plies_ >= 4) {
            return win_for(for_red > 0 ? Colour::Red : Colour::Black);
        }
        const bool lifeless = game.moves().size() >= 80 && level_plies_ >= 12;
        return lifeless || game.history().clock() >= kIdlePlies ? Result::Draw : Result::Ongoing;
    }

private:
    static constexpr int kWinningLead = 1100;
    static constexpr int kLevel = 12;
    static constexpr int kIdlePlies = 50;

    int lopsided_plies_ = 0;
    int level_plies_ = 0;
};

/// Random moves mixed with searched ones, which keeps the openings near to real play.
Game play_opening(Engine& engine, const Limits& limits, Random& random) {
    while (true) {
        Game game;
        const std::size_t plies = 8 + random.below(12);
        while (game.moves().size() < plies && !game.verdict().is_over()) {
            const MoveList moves = legal_moves(game.position());
            const bool at_random = random.below(5) < (game.moves().size() < 4 ? 3U : 1U);
            game.play(at_random ? moves[random.below(moves.size())]
                                : engine.search(game, {.depth = 2}).best_move());
        }
        if (!game.verdict().is_over() &&
            std::abs(engine.search(game, limits).score().points()) <= kLargestOpeningLead) {
            return game;
        }
    }
}

}  // namespace

TrainingGame play_training_game(Engine& engine, std::uint64_t nodes, std::uint64_t seed) {
    const Limits limits{.nodes = 50 * nodes, .soft_nodes = nodes};
    Random random{seed};
    engine.new_game();
    Game game = play_opening(engine, limits, random);

    TrainingGame record{.result = Result::Ongoing};
    for (const Move move : game.moves()) {
        record.moves.push_back({move, std::nullopt});
    }
    Adjudicator adjudicator;
    while (record.result == Result::Ongoing) {
        const Report report = engine.search(game, limits);
        const Move move = report.best_move();
        // The evaluation is only ever trusted in quiet positions, so only those are learnt.
        const bool quiet = !game.history().in_check() && !game.position().at(move.to()) &&
                           !report.score().is_decisive();
        record.moves.push_back(
            {move, quiet ? std::optional{report.score().points()} : std::nullopt});
        record.result = adjudicator.after(game, report.score());
        game.play(move);
        if (const Verdict verdict = game.verdict(); verdict.is_over()) {
            record.result = verdict.result;
        }
    }
    return record;
}

}  // namespace chuhe::train
