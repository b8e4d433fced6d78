#include "chuhe/batch.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "bindings/cpp/bridge.h"
#include "bitboard/movegen.h"
#include "bitboard/placement.h"
#include "engine/options.h"
#include "support/crew.h"
#include "support/prefetch.h"

namespace chuhe::v1 {
namespace {

constexpr std::size_t kPlaneSize = Batch::kObservationSize / Batch::kPlanes;
/// The planes of one position's pieces.
constexpr std::size_t kBoardSize = 2 * detail::kPieceTypes.size() * kPlaneSize;
/// A thread takes so many games at a time. For fewer, it would not earn its start.
constexpr std::size_t kGamesInShare = 128;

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

    [[nodiscard]] chuhe::Move move_of(std::int64_t action) const {
        if (action < 0 || action >= kNone) {
            refuse("an action is from 0 to {}, not {}", kNone - 1, action);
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
        refuse("this batch needs {} {}, not {}", wanted, what, actual);
    }
}

const chuhe::Game& unfinished(const Game& game) {
    if (const Verdict verdict = game.verdict(); verdict.is_over()) {
        refuse("a batch cannot go on from a finished game: {}", verdict.explanation);
    }
    return detail::Access::inner(game);
}

/// Where each piece's plane starts among a position's, with the viewer's pieces first.
constexpr auto kPlaneStarts = [] {
    std::array<std::array<std::size_t, chuhe::Piece::kIndices>, 2> starts{};
    for (const chuhe::Colour viewer : kColours) {
        std::size_t plane = 0;
        for (const chuhe::Colour colour : {viewer, opposite(viewer)}) {
            for (const chuhe::PieceType type : detail::kPieceTypes) {
                starts[index_of(viewer)][chuhe::Piece{colour, type}.index()] = kPlaneSize * plane++;
            }
        }
    }
    return starts;
}();

chuhe::Colour viewer_of(const chuhe::Game& game, const Planes& planes) {
    return planes.mover_view ? game.position().side_to_move() : chuhe::Colour::Red;
}

/// Seeing a move twice gives it back.
chuhe::Move seen_by(chuhe::Colour viewer, chuhe::Move move) {
    return viewer == chuhe::Colour::Red ? move : move.flipped();
}

void draw_planes(const chuhe::Game& game, const Planes& planes, std::span<std::uint8_t> bytes) {
    const chuhe::Position& position = game.position();
    const History& history = game.history();
    const auto cell = [viewer = viewer_of(game, planes)](chuhe::Piece piece, chuhe::Square square) {
        return kPlaneStarts[index_of(viewer)][piece.index()] + point_number(square.seen_by(viewer));
    };
    std::ranges::fill(bytes, std::uint8_t{0});
    // A loop for each plane would have fourteen ends to mispredict.
    for (const chuhe::Square square : position.occupied()) {
        bytes[cell(position.at(square), square)] = 1;
    }

    // Each earlier position is a copy of the one after it, with a move taken back.
    const auto positions = static_cast<std::size_t>(planes.history);
    std::span<std::uint8_t> board = bytes;
    for (const Ply& ply :
         std::views::reverse(history.last(std::min(positions - 1, history.size())))) {
        std::copy_n(board.data(), kBoardSize, board.data() + kBoardSize);
        board = board.subspan(kBoardSize);
        const auto& [move, mover, captured] = ply.change;
        board[cell(mover, move.to())] = 0;
        board[cell(mover, move.from())] = 1;
        if (captured) {
            board[cell(captured, move.to())] = 1;
        }
    }

    std::uint8_t* next = bytes.data() + (positions * kBoardSize);
    const auto add_plane = [&next](std::uint8_t value) {
        next = std::fill_n(next, kPlaneSize, value);
    };
    add_plane(position.side_to_move() == chuhe::Colour::Black ? 1 : 0);
    if (planes.repetitions) {
        const Occurrences earlier = history.earlier_occurrences();
        add_plane(earlier.latest != 0 ? 1 : 0);
        add_plane(earlier.before_that != 0 ? 1 : 0);
    }
    if (planes.clock) {
        add_plane(static_cast<std::uint8_t>(std::min(history.clock(), UINT8_MAX)));
    }
}

/// `game_at(index)` gives each of `count` games.
void observe_each(std::size_t count, const auto& game_at, const Planes& planes, const Crew& crew,
                  std::span<std::uint8_t> observations, std::span<bool> masks) {
    const std::size_t size = planes.count() * kPlaneSize;
    require_size(observations.size(), count * size, "bytes of observations");
    require_size(masks.size(), count * Batch::kActions, "flags in its masks");
    const Numbering& numbers = numbering();
    crew.for_each(count, kGamesInShare, [&](std::size_t index) {
        // Many games do not fit in the cache, so the next one is fetched during this one.
        const std::size_t next = std::min(index + 1, count - 1);
        prefetch_all(std::span{&game_at(next).position(), 1});
        prefetch_all(observations.subspan(next * size, Batch::kObservationSize));
        const chuhe::Game& game = game_at(index);
        draw_planes(game, planes, observations.subspan(index * size, size));
        const std::span mask = masks.subspan(index * Batch::kActions, Batch::kActions);
        std::ranges::fill(mask, false);
        prefetch_all(masks.subspan(next * Batch::kActions, Batch::kActions));
        const chuhe::Colour viewer = viewer_of(game, planes);
        for (const chuhe::Move move : legal_moves(game.position())) {
            mask[numbers.action_of(seen_by(viewer, move))] = true;
        }
    });
}

}  // namespace

std::size_t Planes::count() const {
    detail::require_range(history, 1, 1000, "the history");
    return (static_cast<std::size_t>(history) * kBoardSize / kPlaneSize) + 1 +
           (repetitions ? 2 : 0) + (clock ? 1 : 0);
}

void observe(std::span<const Game* const> games, const Planes& planes,
             std::span<std::uint8_t> observations, std::span<bool> masks) {
    const auto game_at = [games](std::size_t index) -> auto& {
        return detail::Access::inner(*games[index]);
    };
    observe_each(games.size(), game_at, planes, Crew{}, observations, masks);
}

struct Batch::State {
    Planes planes;
    Crew crew;
    std::vector<chuhe::Game> games;
    /// A game takes some kilobytes, so those that no longer change are shared.
    std::vector<std::shared_ptr<const chuhe::Game>> starts;
    std::vector<std::shared_ptr<const chuhe::Game>> finished;

    void require_index(std::size_t index) const {
        if (index >= games.size()) {
            refuse("there is no game {} in a batch of {}", index, games.size());
        }
    }
};

int Batch::action_of(Move move) {
    const std::uint16_t action = numbering().action_of(detail::to_inner(move));
    if (action == Numbering::kNone) {
        refuse("no piece can ever make the move {}", move.text());
    }
    return action;
}

Move Batch::move_of(std::int64_t action) {
    return detail::to_public(numbering().move_of(action));
}

Batch::Batch(std::size_t size, const Game& start, const Planes& planes, int threads) {
    detail::require_range(threads, 1, kMaxThreads, "the threads");
    std::ignore = planes.count();
    const auto inner = std::make_shared<const chuhe::Game>(unfinished(start));
    state_ = std::make_unique<State>(
        State{planes, Crew{threads}, std::vector(size, *inner), std::vector(size, inner), {}});
    state_->finished.resize(size);
}

Batch::Batch(const Batch& other) : state_{std::make_unique<State>(*other.state_)} {}

Batch& Batch::operator=(const Batch& other) {
    return *this = Batch{other};
}

Batch::Batch(Batch&& other) noexcept = default;
Batch& Batch::operator=(Batch&& other) noexcept = default;
Batch::~Batch() = default;

std::size_t Batch::size() const {
    return state_->games.size();
}

Game Batch::game(std::size_t index) const {
    state_->require_index(index);
    return detail::Access::wrap<Game>(state_->games[index]);
}

Batch::Slot Batch::slot(std::size_t index) const {
    state_->require_index(index);
    Slot slot{detail::Access::wrap<Game>(*state_->starts[index]), game(index)};
    if (const auto& finished = state_->finished[index]) {
        slot.finished = detail::Access::wrap<Game>(*finished);
    }
    return slot;
}

void Batch::set(std::size_t index, const Slot& slot) {
    state_->require_index(index);
    auto start = std::make_shared<const chuhe::Game>(unfinished(slot.start));
    state_->games[index] = unfinished(slot.game);
    state_->starts[index] = std::move(start);
    state_->finished[index] =
        slot.finished ? std::make_shared<const chuhe::Game>(detail::Access::inner(*slot.finished))
                      : nullptr;
}

void Batch::reset() {
    for (std::size_t index = 0; index < size(); ++index) {
        state_->games[index] = *state_->starts[index];
        state_->finished[index].reset();
    }
}

void Batch::step(std::span<const std::int64_t> actions, std::span<float> rewards,
                 std::span<bool> ended) {
    require_size(actions.size(), size(), "actions");
    require_size(rewards.size(), size(), "rewards");
    require_size(ended.size(), size(), "flags for its ends");
    std::vector<chuhe::Game>& games = state_->games;
    // Every action is checked before any is played.
    std::vector<chuhe::Move> moves;
    moves.reserve(games.size());
    try {
        for (const chuhe::Game& game : games) {
            const chuhe::Move move = seen_by(viewer_of(game, state_->planes),
                                             numbering().move_of(actions[moves.size()]));
            if (!is_legal(game.position(), move) || game.moves().size() == chuhe::Game::kMaxPlies) {
                chuhe::Game{game}.play(move);  // It throws, with the cause.
            }
            moves.push_back(move);
        }
    } catch (const InputError& error) {
        refuse("game {}: {}", moves.size(), error.what());
    }
    state_->crew.for_each(games.size(), kGamesInShare, [&](std::size_t index) {
        // The game after a share's last is another thread's.
        if (const std::size_t next = index + 1; next % kGamesInShare != 0 && next < games.size()) {
            games[next].history().prefetch(games[next].position().key_after(moves[next]));
        }
        chuhe::Game& game = games[index];
        const chuhe::Result win = win_for(game.position().side_to_move());
        game.play(moves[index]);
        const chuhe::Result result = game.verdict().result;
        const float if_decided = result == win ? 1 : -1;
        ended[index] = result != chuhe::Result::Ongoing;
        rewards[index] = ended[index] && result != chuhe::Result::Draw ? if_decided : 0;
        if (ended[index]) {
            state_->finished[index] = std::make_shared<const chuhe::Game>(game);
            game = *state_->starts[index];
        }
    });
}

void Batch::observe(std::span<std::uint8_t> observations, std::span<bool> masks) const {
    const auto game_at = [this](std::size_t index) -> auto& { return state_->games[index]; };
    observe_each(size(), game_at, state_->planes, state_->crew, observations, masks);
}

}  // namespace chuhe::v1
