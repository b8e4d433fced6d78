#include "records/raw_game.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "bitboard/movegen.h"
#include "engine/notation/characters.h"
#include "records/game_source.h"
#include "support/refuse.h"

namespace chuhe {
namespace {

/// Without a move to show it, a side that is in check is the one to move, whatever is stated.
Position start_of(const RawGame& raw, std::vector<std::string>& warnings) {
    Setup setup = *raw.start;
    if (const std::optional<Move> first = raw.steps.empty() ? std::nullopt : raw.steps[0].move;
        first && setup.board[first->from()]) {
        setup.side_to_move = setup.board[first->from()].colour();
    }
    try {
        return Position{setup};
    } catch (const InputError&) {
        if (!raw.steps.empty()) {
            throw;
        }
    }
    setup.side_to_move = opposite(setup.side_to_move);
    const Position turned{setup};
    warnings.push_back(
        at_line(raw.text_line, fmt::format("{} is in check, and so is taken to be the side to move",
                                           name_of(setup.side_to_move))));
    return turned;
}

void replay(RawGame& raw, Reading& reading) {
    /// After the latest step at some ply. It has no node if a move on the way to it is illegal.
    struct Place {
        Position position;
        std::optional<GameTree::Node> node;
        /// Whether the next step from here goes on with the main line.
        bool ends_main_line;
    };
    GameTree& game = *reading.game;
    std::vector<Place> latest(raw.deepest_ply + 1, {game.start(), GameTree::kRoot, true});
    GameTree::Node main_end = GameTree::kRoot;
    std::vector<DeadEnd> dead_ends;
    for (RawStep& step : raw.steps) {
        Place& before = latest[step.ply - 1];
        const bool is_main = std::exchange(before.ends_main_line, false) && !step.is_variation;
        Place& place = latest[step.ply] = {before.position, std::nullopt, is_main};
        if (before.node && step.move && is_legal(before.position, *step.move)) {
            place.node = game.add_legal(*before.node, *step.move);
            place.position.make(*step.move);
            game.notes(*place.node).comment = std::move(step.comment);
            main_end = is_main ? *place.node : main_end;
        } else if (before.node) {
            std::string cause = at_line(
                step.text_line, fmt::format("illegal move {}at ply {}: {}",
                                            step.move ? step.move->text() + " " : "", step.ply,
                                            step.move ? why_illegal(before.position, *step.move)
                                                      : "it leaves the board"));
            if (is_main) {
                reading.fail(std::move(cause));
            } else {
                dead_ends.push_back({*before.node, std::move(cause)});
            }
        }
    }
    drop_bad_variations(reading, main_end, dead_ends);
}

}  // namespace

Reading reading_of(RawGame raw) {
    Reading reading{.error = std::move(raw.error), .warnings = std::move(raw.warnings)};
    if (!raw.start) {
        return reading;
    }
    try {
        GameTree& game = reading.game.emplace(start_of(raw, reading.warnings), raw.counters);
        game.set_result(raw.result);
        for (const Tag& tag : raw.tags) {
            game.set_tag(tag.name, tag.value);
        }
        game.notes(GameTree::kRoot).comment = std::move(raw.comment);
        replay(raw, reading);
    } catch (const InputError& error) {
        reading.is_page = reading.is_good() && raw.steps.empty();
        reading.fail(at_line(raw.text_line, (reading.game ? "" : "bad starting position: ") +
                                                std::string{error.what()}));
    }
    return reading;
}

void RawGame::add_tag(std::string_view name, std::string value) {
    if (!value.empty()) {
        tags.push_back({.name = std::string{name}, .value = std::move(value)});
    }
}

RawStep& RawGame::add_step(std::size_t ply, std::optional<Move> move) {
    if (ply > Game::kMaxPlies) {
        refuse("a game holds at most {} plies", Game::kMaxPlies);
    }
    if (steps.size() >= GameTree::kMaxMoves) {
        refuse("a game holds at most {} moves in all", GameTree::kMaxMoves);
    }
    if (ply == 0 || ply > deepest_ply + 1) {
        refuse("move {} of the record has the ply {}, which follows no move", steps.size() + 1,
               ply);
    }
    steps.reserve(GameTree::kUsualMoves);
    deepest_ply = std::max(deepest_ply, ply);
    return steps.emplace_back(RawStep{.ply = ply, .move = move});
}

std::vector<std::string*> RawGame::texts() {
    std::vector<std::string*> all;
    all.reserve(tags.size() + 1 + steps.size());
    for (Tag& tag : tags) {
        all.push_back(&tag.value);
    }
    all.push_back(&comment);
    for (RawStep& step : steps) {
        all.push_back(&step.comment);
    }
    return all;
}

std::string RawGame::text_of(std::string_view bytes, Codec& codec) {
    std::string text;
    if (bytes.empty()) {
        return text;
    }
    const std::size_t faults = codec.replaced();
    codec.decode(bytes, text);
    if (text.size() > kLongestText) {
        refuse("a comment or a field is longer than 1 MB");
    }
    if (codec.replaced() > faults) {
        std::string warning = fmt::format("some bytes are not {}, and were read as U+FFFD",
                                          name_of(codec.encoding()));
        if (std::ranges::find(warnings, warning) == warnings.end()) {
            warnings.push_back(std::move(warning));
        }
    }
    return replaced(text, "\r\n", "\n");
}

std::optional<Square> square_at(std::uint32_t column, std::uint32_t row) {
    if (std::cmp_greater_equal(column, kFiles) || std::cmp_greater_equal(row, kRanks)) {
        return std::nullopt;
    }
    return Square{static_cast<int>(column), kRanks - 1 - static_cast<int>(row)};
}

std::optional<Move> move_between(std::optional<Square> from, std::optional<Square> to) {
    return from && to ? std::optional{Move{*from, *to}} : std::nullopt;
}

}  // namespace chuhe
