#include "engine/game.h"

#include <fmt/format.h>

#include <cstdlib>
#include <optional>

#include "bitboard/attacks.h"
#include "bitboard/movegen.h"
#include "support/refuse.h"
#include "support/text.h"

namespace chuhe {
namespace {

/// Names the blocked leg of a horse or eye of an elephant, and is empty for any other move.
std::string obstacle_of(const Position& position, Move move) {
    const Square from = move.from();
    const int files = move.to().file() - from.file();
    const int ranks = move.to().rank() - from.rank();
    const PieceType type = position.at(from).type();
    const bool has_leg = type == PieceType::Horse && std::abs(files * ranks) == 2;
    const bool has_eye = type == PieceType::Elephant && std::abs(files) == 2 &&
                         std::abs(ranks) == 2 && move.to().half() == from.half();
    const Square between{from.file() + (files / 2), from.rank() + (ranks / 2)};
    return (has_leg || has_eye) && position.at(between)
               ? fmt::format(": its {} on {} is blocked", has_leg ? "leg" : "eye", between.text())
               : "";
}

}  // namespace

Game::Game(const Position& start, MoveCounters counters, Rules rules)
    : start_{start},
      position_{start},
      start_counters_{counters},
      rules_{rules},
      history_{start, counters.clock} {}

Game Game::from_fen(std::string_view fen, Rules rules) {
    const ParsedFen parsed = parse_fen(fen);
    return Game{parsed.position, parsed.counters, rules};
}

void Game::play(Move move) {
    if (!is_legal(position_, move)) {
        refuse("illegal move {} at ply {}: {}", move.text(), moves_.size() + 1,
               why_illegal(position_, move));
    }
    if (moves_.size() >= kMaxPlies) {
        refuse("a game holds at most {} plies", kMaxPlies);
    }
    const Change change = position_.make(move);
    history_.push(position_, change);
    moves_.push_back(move);
}

void Game::play(std::string_view moves) {
    const std::size_t before = moves_.size();
    try {
        for (const std::string_view word : split_words(moves)) {
            const std::optional<Move> move = Move::parse(word);
            if (!move) {
                refuse("{} at ply {} is not a move like h2e2, with files a-i and ranks 0-9",
                       in_quotes(word), moves_.size() + 1);
            }
            play(*move);
        }
    } catch (const InputError&) {
        cut_to(before);
        throw;
    }
}

void Game::undo() {
    if (moves_.empty()) {
        refuse("there is no move to take back");
    }
    position_.unmake(history_.last(1).front().change);
    history_.pop();
    moves_.pop_back();
}

void Game::cut_to(std::size_t plies) {
    while (moves_.size() > plies) {
        undo();
    }
}

MoveCounters Game::counters() const {
    const std::size_t plies = moves_.size() + index_of(start_.side_to_move());
    return {.clock = history_.clock(),
            .move_number = start_counters_.move_number + static_cast<int>(plies / 2)};
}

std::string why_illegal(const Position& position, Move move) {
    const Colour us = position.side_to_move();
    const Piece mover = position.at(move.from());
    if (!mover) {
        return "there is no piece on " + move.from().text();
    }
    const std::string piece =
        fmt::format("the {} on {}", name_of(mover.type()), move.from().text());
    if (mover.colour() != us) {
        return fmt::format("{} is {}'s, and {} is to move", piece, name_of(mover.colour()),
                           name_of(us));
    }
    if (!targets_of(position, mover, move.from())
             .without(position.pieces(us))
             .contains(move.to())) {
        return fmt::format("{} cannot go to {}{}", piece, move.to().text(),
                           obstacle_of(position, move));
    }
    Position after = position;
    after.make(move);
    return checkers(after, us).contains(after.general(opposite(us)))
               ? "the generals would face each other"
               : fmt::format("{}'s general would be in check", name_of(us));
}

}  // namespace chuhe
