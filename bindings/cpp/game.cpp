#include "chuhe/game.h"

#include "bindings/cpp/bridge.h"
#include "records/writer.h"

namespace chuhe::v1 {
namespace {

/// In the order of the public enumerators.
constexpr std::array kReasons{chuhe::Reason::None,           chuhe::Reason::Checkmate,
                              chuhe::Reason::Stalemate,      chuhe::Reason::PerpetualCheck,
                              chuhe::Reason::PerpetualChase, chuhe::Reason::Repetition,
                              chuhe::Reason::MoveLimit,      chuhe::Reason::InsufficientMaterial};

}  // namespace

Game::Game() : state_{std::make_unique<State>()} {}

Game::Game(const Position& start)
    : Game{detail::Access::wrap<Game>(
          chuhe::Game{detail::Access::inner(start), detail::Access::counters(start)})} {}

Game Game::from_fen(std::string_view fen) {
    return detail::Access::wrap<Game>(chuhe::Game::from_fen(fen));
}

Game::Game(std::unique_ptr<State> state) : state_{std::move(state)} {}
Game::Game(const Game& other) : state_{std::make_unique<State>(*other.state_)} {}
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

Game& Game::operator=(const Game& other) {
    *this = Game{other};
    return *this;
}

void Game::play(Move move) {
    state_->inner.play(detail::to_inner(move));
}

void Game::play(std::string_view moves) {
    play_moves(state_->inner, moves);
}

void Game::undo() {
    state_->inner.undo();
}

Position Game::position() const {
    return detail::Access::wrap<Position>(state_->inner.position(), state_->inner.counters());
}

std::vector<Move> Game::moves() const {
    return detail::to_public(state_->inner.moves());
}

std::vector<Move> Game::legal_moves() const {
    return detail::legal_moves_in(state_->inner.position());
}

std::string Game::svg(Colour at_bottom) const {
    return diagram_svg(state_->inner, detail::to_inner(kColours, at_bottom, "colour"));
}

std::string Game::fen() const {
    return state_->inner.fen();
}

std::string Game::start_fen() const {
    return state_->inner.start_fen();
}

Verdict Game::verdict() const {
    chuhe::Verdict verdict = state_->inner.verdict();
    return {.result = detail::to_public<Result>(detail::kResults, verdict.result),
            .reason = detail::to_public<Reason>(kReasons, verdict.reason),
            .explanation = std::move(verdict.explanation)};
}

}  // namespace chuhe::v1
