#include "tools/match/adjudication.h"

#include <fmt/format.h>

#include <cstdlib>

#include "tools/clients/key_values.h"

namespace chuhe::match {
namespace {

constexpr int kMostMoves = Game::kMaxPlies / 2;
constexpr const char* kAdjudicated = "adjudication";

}  // namespace

ResignRule ResignRule::parse(std::string_view text) {
    ResignRule rule;
    clients::read_key_values(
        text, "movecount, score, twosided", [&](const auto& key, const auto& value) {
            if (key == "movecount") {
                rule.move_count = clients::read_whole(value, 1, kMostMoves);
            } else if (key == "score") {
                rule.score = clients::read_whole(value, 1, Score::kLargestEvaluation);
            } else if (key == "twosided") {
                rule.two_sided = clients::read_switch(value);
            } else {
                return false;
            }
            return true;
        });
    return rule;
}

DrawRule DrawRule::parse(std::string_view text) {
    DrawRule rule;
    clients::read_key_values(
        text, "movenumber, movecount, score", [&](const auto& key, const auto& value) {
            if (key == "movenumber") {
                rule.move_number = clients::read_whole(value, 0, kMostMoves);
            } else if (key == "movecount") {
                rule.move_count = clients::read_whole(value, 1, kMostMoves);
            } else if (key == "score") {
                rule.score = clients::read_whole(value, 0, Score::kLargestEvaluation);
            } else {
                return false;
            }
            return true;
        });
    return rule;
}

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

std::optional<Outcome> Adjudicator::after_move(const Game& game, std::optional<Score> score) {
    const auto extend = [](int& run, bool holds) { run = holds ? run + 1 : 0; };
    if (const std::optional<ResignRule>& rule = rules_.resign) {
        const std::size_t mover = index_of(opposite(game.position().side_to_move()));
        extend(losing_[mover], score && score->points() <= -rule->score);
        extend(winning_[mover], score && score->points() >= rule->score);
        for (const Colour side : kColours) {
            if (losing_[index_of(side)] >= rule->move_count &&
                (!rule->two_sided || winning_[index_of(opposite(side))] >= rule->move_count)) {
                return Outcome{win_for(opposite(side)), kAdjudicated,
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
            return Outcome{Result::Draw, kAdjudicated,
                           fmt::format("Draw: both scores were within {} of zero for {} moves.",
                                       rule->score, rule->move_count)};
        }
    }
    if (++plies_ >= 2 * rules_.max_moves.value_or(kMostMoves) ||
        game.moves().size() >= Game::kMaxPlies) {
        return Outcome{Result::Draw, kAdjudicated,
                       "Draw: the game has reached its greatest length."};
    }
    return std::nullopt;
}

}  // namespace chuhe::match
