// Between the public types, in chuhe::v1, and the engine's own, in chuhe. An unqualified name in
// this folder is the public one.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "chuhe/game.h"
#include "chuhe/position.h"
#include "chuhe/record.h"
#include "engine/game.h"
#include "engine/notation/notation.h"
#include "records/game_tree.h"
#include "support/refuse.h"

namespace chuhe::v1 {

struct Position::State {
    chuhe::Position inner;
    MoveCounters counters{};
};

struct Game::State {
    chuhe::Game inner;
};

struct Record::State {
    GameTree inner;
};

namespace detail {

struct Access {
    template <class Public>
    static const auto& inner(const Public& object) {
        return object.state_->inner;
    }

    static MoveCounters counters(const Position& position) { return position.state_->counters; }

    template <class Public, class... Parts>
    static Public wrap(Parts&&... parts) {
        return Public{std::make_unique<typename Public::State>(
            typename Public::State{std::forward<Parts>(parts)...})};
    }
};

void require_range(int value, int least, int most, std::string_view what);

[[nodiscard]] Move to_public(chuhe::Move move);
[[nodiscard]] std::vector<Move> to_public(std::span<const chuhe::Move> moves);
[[nodiscard]] std::vector<Move> legal_moves_in(const chuhe::Position& position);

/// These throw InputError for a point off the board.
[[nodiscard]] chuhe::Square to_inner(Square square);
[[nodiscard]] chuhe::Move to_inner(Move move);
/// Throws InputError, with the cause, if the move is illegal.
[[nodiscard]] chuhe::Move checked_move(const chuhe::Position& position, Move move);

// Such a table has the engine's enumerators in the order of the public ones, so that the engine's
// may change and the public ones stay.
inline constexpr std::array kResults{chuhe::Result::Ongoing, chuhe::Result::RedWins,
                                     chuhe::Result::BlackWins, chuhe::Result::Draw};
inline constexpr std::array kPieceTypes{chuhe::PieceType::General,  chuhe::PieceType::Advisor,
                                        chuhe::PieceType::Elephant, chuhe::PieceType::Horse,
                                        chuhe::PieceType::Chariot,  chuhe::PieceType::Cannon,
                                        chuhe::PieceType::Soldier};
inline constexpr std::array kNotations{chuhe::Notation::Iccs, chuhe::Notation::Wxf,
                                       chuhe::Notation::Chinese, chuhe::Notation::Traditional,
                                       chuhe::Notation::Vietnamese};

template <class Public>
[[nodiscard]] Public to_public(const auto& table, auto inner) {
    return static_cast<Public>(std::ranges::find(table, inner) - table.begin());
}

/// Throws InputError for a number that is no enumerator.
[[nodiscard]] auto to_inner(const auto& table, auto value, std::string_view what) {
    if (static_cast<std::size_t>(value) >= table.size()) {
        refuse("there is no such {}", what);
    }
    return table[static_cast<std::size_t>(value)];
}

}  // namespace detail

}  // namespace chuhe::v1
