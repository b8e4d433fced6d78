#include "engine/play/adjudication.h"

#include <fmt/format.h>

#include <cstdlib>

namespace chuhe {
namespace {

constexpr const char* kAdjudicated = "adjudication";

}  // namespace

std::string Adjudication::text() const {
    std::string words = max_moves ? fmt::format("maxmoves={}", *max_moves) : "no maxmoves";
    if (resign) {
        words += fmt::format(", resign movecount={} score={} twosided={}", resign->move_count,
                             resign->score, resign->two_sided);
    }
    if (draw) {
        words += fmt::format(", draw movenumber={} movecount={} score={}", draw->move_number,
                             draw->move_count, draw->score);
    }
    return words;
}

Outcome Adjudicator::after_move(const Game& game, std::optional<Score> score) {
    if (const Verdict verdict = game.verdict(); verdict.is_over()) {
        return {verdict.result, std::string{name_of(verdict.reason)}, verdict.explanation};
    }
    const auto extend = [](int& run, bool holds) { run = holds ? run + 1 : 0; };
    if (const std::optional<ResignRule>& rule = rules_.resign) {
        const std::size_t mover = index_of(opposite(game.position().side_to_move()));
        extend(losing_[mover], score && score->points() <= -rule->score);
        extend(winning_[mover], score && score->points() >= rule->score);
        for (const Colour side : kColours) {
            if (losing_[index_of(side)] >= rule->move_count &&
                (!rule->two_sided || winning_[index_of(opposite(side))] >= rule->move_count)) {
                return {win_for(opposite(side)), kAdjudicated,
                        fmt::format("{} loses: its score was {} or less for {} moves.",
                                    name_of(side), -rule->score, rule->move_count)};
            }
        }
    }
    if (const std::optional<DrawRule>& rule = rules_.draw) {
        const bool captured{game.history().last(1).front().change.captured};
        extend(level_plies_, !captured && score && std::abs(score->points()) <= rule->score);
        if (level_plies_ >= 2 * rule->move_count &&
            game.counters().move_number > rule->move_number) {
            return {Result::Draw, kAdjudicated,
                    fmt::format("Draw: both scores were within {} of zero for {} moves.",
                                rule->score, rule->move_count)};
        }
    }
    if (rules_.max_idle_plies && game.history().clock() >= *rules_.max_idle_plies) {
        return {Result::Draw, kAdjudicated, "Draw: neither side is making progress."};
    }
    if (++plies_ >= 2 * rules_.max_moves.value_or(Adjudication::kMostMoves) ||
        game.moves().size() >= Game::kMaxPlies) {
        return {Result::Draw, kAdjudicated, "Draw: the game has reached its greatest length."};
    }
    return {};
}

}  // namespace chuhe
