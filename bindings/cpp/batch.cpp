#include "chuhe/batch.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "bindings/cpp/bridge.h"
#include "bitboard/movegen.h"
#include "bitboard/placement.h"
#include "support/prefetch.h"

namespace chuhe::v1 {
namespace {

constexpr std::size_t kPlaneSize = Batch::kObservationSize / Batch::kPlanes;

std::size_t point_number(chuhe::Square square) {
    const int number = (kFiles * square.rank()) + square.file();
    return static_cast<std::size_t>(number);
}

bool some_piece_could_make(chuhe::Square from, chuhe::Square to) {
    const int files = std::abs(to.file() - from.file());
    const int ranks = std::abs(to.rank() - from.rank());
    const auto joins_points_of = [=](chuhe::PieceType type) {
        const chuhe::Piece piece{from.half(), type};
        return can_stand_on(piece, from) && can_stand_on(piece, to);
    };
    return (files == 0) != (ranks == 0) || files * ranks == 2 ||
           (files == 1 && ranks == 1 && joins_points_of(chuhe::PieceType::Advisor)) ||
           (files == 2 && ranks == 2 && joins_points_of(chuhe::PieceType::Elephant));
}

class Numbering {
public:
    static constexpr std::uint16_t kNone = Batch::kActions;

    Numbering() {
        std::uint16_t count = 0;
        for (const chuhe::Square from : kSquares) {
            for (const chuhe::Square to : kSquares) {
                actions_[from][to] = kNone;
                if (some_piece_could_make(from, to)) {
                    moves_.at(count) = chuhe::Move{from, to};
                    actions_[from][to] = count++;
                }
            }
        }
    }

    [[nodiscard]] std::uint16_t action_of(chuhe::Move move) const {
        return actions_[move.from()][move.to()];
    }

    [[nodiscard]] static bool is_action(std::int64_t number) {
        return number >= 0 && number < kNone;
    }

    /// Throws the engine's InputError.
    [[nodiscard]] chuhe::Move move_of(std::int64_t action) const {
        if (!is_action(action)) {
            throw chuhe::InputError{
                fmt::format("an action is from 0 to {}, not {}", kNone - 1, action)};
        }
        return moves_[static_cast<std::size_t>(action)];
    }

private:
    BySquare<BySquare<std::uint16_t>> actions_;
    std::array<chuhe::Move, Batch::kActions> moves_{};
};

const Numbering& numbering() {
    static const Numbering table;
    return table;
}

void require_size(std::size_t actual, std::size_t wanted, std::string_view what) {
    if (actual != wanted) {
        throw InputError{fmt::format("this batch needs {} {}, not {}", wanted, what, actual)};
    }
}

/// Where each piece's plane starts in an observation.
constexpr auto kPlaneStarts = [] {
    std::array<std::size_t, chuhe::Piece::kIndices> starts{};
    std::size_t plane = 0;
    for (const chuhe::Colour colour : kColours) {
        for (const chuhe::PieceType type : detail::kPieceTypes) {
            starts[chuhe::Piece{colour, type}.index()] = kPlaneSize * plane++;
        }
    }
    return starts;
}();

void draw_planes(const chuhe::Position& position, std::span<std::uint8_t> planes) {
    std::ranges::fill(planes, std::uint8_t{0});
    // A loop for each plane would have fourteen ends to mispredict.
    for (const chuhe::Square square : position.occupied()) {
        planes[kPlaneStarts[position.at(square).index()] + point_number(square)] = 1;
    }
    if (position.side_to_move() == chuhe::Colour::Black) {
        std::ranges::fill(planes.last(kPlaneSize), std::uint8_t{1});
    }
}

}  // namespace

struct Batch::State {
    chuhe::Game start;
    std::vector<chuhe::Game> games;
};

int Batch::action_of(Move move) {
    const std::uint16_t action = numbering().action_of(detail::to_inner(move));
    if (action == Numbering::kNone) {
        throw InputError{"no piece can ever make the move " + move.text()};
    }
    return action;
}

Move Batch::move_of(std::int64_t action) {
    return detail::with_public_errors(
        [action] { return detail::to_public(numbering().move_of(action)); });
}

Batch::Batch(std::size_t size, const Game& start) {
    if (const Verdict verdict = start.verdict(); verdict.is_over()) {
        throw InputError{"the start is a finished game: " + verdict.explanation};
    }
    const chuhe::Game& inner = detail::Access::inner(start);
    state_ = std::make_unique<State>(State{inner, std::vector(size, inner)});
}

Batch::Batch(Batch&& other) noexcept = default;
Batch& Batch::operator=(Batch&& other) noexcept = default;
Batch::~Batch() = default;

std::size_t Batch::size() const {
    return state_->games.size();
}

Game Batch::game(std::size_t index) const {
    if (index >= size()) {
        throw InputError{fmt::format("there is no game {} in a batch of {}", index, size())};
    }
    return detail::Access::wrap<Game>(state_->games[index]);
}

void Batch::reset() {
    std::ranges::fill(state_->games, state_->start);
}

void Batch::step(std::span<const std::int64_t> actions, std::span<float> rewards,
                 std::span<bool> ended) {
    require_size(actions.size(), size(), "actions");
    require_size(rewards.size(), size(), "rewards");
    require_size(ended.size(), size(), "flags for its ends");
    std::vector<chuhe::Game>& games = state_->games;
    const Numbering& numbers = numbering();
    std::size_t played = 0;
    try {
        for (; played < games.size(); ++played) {
            if (const std::size_t next = played + 1;
                next < games.size() && Numbering::is_action(actions[next])) {
                const chuhe::Move move = numbers.move_of(actions[next]);
                games[next].history().prefetch(games[next].position().key_after(move));
            }
            games[played].play(numbers.move_of(actions[played]));
        }
    } catch (const chuhe::InputError& error) {
        std::ranges::for_each(std::span{games}.first(played), &chuhe::Game::undo);
        throw InputError{fmt::format("game {}: {}", played, error.what())};
    }
    for (std::size_t index = 0; index < games.size(); ++index) {
        chuhe::Game& game = games[index];
        const chuhe::Result result = game.verdict().result;
        const bool red_moved = game.position().side_to_move() == chuhe::Colour::Black;
        const float if_decided = (result == chuhe::Result::RedWins) == red_moved ? 1 : -1;
        ended[index] = result != chuhe::Result::Ongoing;
        rewards[index] = ended[index] && result != chuhe::Result::Draw ? if_decided : 0;
        if (ended[index]) {
            game = state_->start;
        }
    }
}

void Batch::observe(std::span<std::uint8_t> observations, std::span<bool> masks) const {
    require_size(observations.size(), size() * kObservationSize, "bytes of observations");
    require_size(masks.size(), size() * kActions, "flags in its masks");
    const Numbering& numbers = numbering();
    for (std::size_t index = 0; index < size(); ++index) {
        // A large batch does not fit in the cache, so the next game is fetched during this one.
        const std::size_t next = std::min(index + 1, size() - 1);
        prefetch_all(std::span{&state_->games[next].position(), 1});
        prefetch_all(observations.subspan(next * kObservationSize, kObservationSize));
        const chuhe::Position& position = state_->games[index].position();
        draw_planes(position, observations.subspan(index * kObservationSize, kObservationSize));
        const std::span mask = masks.subspan(index * kActions, kActions);
        std::ranges::fill(mask, false);
        prefetch_all(masks.subspan(next * kActions, kActions));
        for (const chuhe::Move move : legal_moves(position)) {
            mask[numbers.action_of(move)] = true;
        }
    }
}

}  // namespace chuhe::v1
