#include "engine/play/random_opening.h"

#include <cstdlib>
#include <limits>
#include <vector>

namespace chuhe {
namespace {

/// Each move gets a glance, which sees a hanging piece; the whole line gets a longer look.
constexpr std::uint64_t kGlanceNodes = 150;
constexpr int kAttempts = 20;

int score_for_red(Engine& judge, const Game& game, std::uint64_t nodes) {
    const int points = judge.search(game, {.soft_nodes = nodes}).score().points();
    return game.position().side_to_move() == Colour::Red ? points : -points;
}

bool play_level_move(Engine& judge, Game& game, int level, int leeway, Random& random) {
    const MoveList legal = legal_moves(game.position());
    std::vector<Move> moves{legal.begin(), legal.end()};
    shuffle(std::span{moves}, random);
    for (const Move move : moves) {
        // A general's early walk costs more than a short search can see.
        if (game.position().at(move.from()).type() == PieceType::General &&
            !game.history().in_check()) {
            continue;
        }
        game.play(move);
        if (!game.verdict().is_over() &&
            std::abs(score_for_red(judge, game, kGlanceNodes) - level) <= leeway) {
            return true;
        }
        game.undo();
    }
    return false;
}

}  // namespace

OpeningMaker::OpeningMaker() {
    judge_.set_option("Hash", "1");
    judge_.set_option("Eval", "psqt");
}

Game OpeningMaker::make(const Game& start, int plies, std::uint64_t seed, Balance balance) {
    judge_.new_game();
    Random random{seed};
    const bool is_usual_start = start.position() == Position::start();
    const int level = is_usual_start ? 0 : score_for_red(judge_, start, balance.nodes);

    Game best = start;
    int best_drift = std::numeric_limits<int>::max();
    for (int attempt = 0; attempt < kAttempts && best_drift > balance.leeway; ++attempt) {
        Game game = start;
        int played = 0;
        while (played < plies && play_level_move(judge_, game, level, balance.leeway, random)) {
            ++played;
        }
        const int drift = std::abs(score_for_red(judge_, game, balance.nodes) - level) +
                          ((plies - played) * 2 * balance.leeway);
        if (drift < best_drift) {
            best = std::move(game);
            best_drift = drift;
        }
    }
    return best;
}

}  // namespace chuhe
