#include "tools/perft/breakdown.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "tools/perft/plan.h"

namespace chuhe::deep_perft {
namespace {

/// Stripping a position takes dozens of counts, so they must be short ones.
constexpr int kDeepestStripped = 2;

/// Nothing if what is left is impossible, as when the generals face each other.
std::optional<Position> without_pieces(const Position& position, std::span<const Square> squares) {
    Setup setup = position.setup();
    for (const Square square : squares) {
        setup.board[square] = Piece{};
    }
    try {
        return Position{setup};
    } catch (const InputError&) {
        return std::nullopt;
    }
}

struct Tracer {
    Peer& peer;
    const RightCount& right_count;
    clients::Fault kind;
    Breakdown found;

    /// The cause, if the program fails in the same way as before.
    [[nodiscard]] std::optional<std::string> failure(const Game& game, int depth) const {
        try {
            std::ignore = peer.perft(game, depth, right_count(game.position(), depth));
        } catch (const clients::EngineFault& fault) {
            if (fault.fault() == kind) {
                return fault.what();
            }
        }
        return std::nullopt;
    }

    bool descend_one_ply() {
        for (const Move move : sorted_moves(found.game.position())) {
            Game next = found.game;
            next.play(move);
            if (std::optional<std::string> cause = failure(next, found.depth - 1)) {
                found = {.game = next, .depth = found.depth - 1, .cause = std::move(*cause)};
                return true;
            }
        }
        return false;
    }

    /// Many pieces are tried at once and then fewer, because each hang has to be waited for.
    void strip() {
        Position position = found.game.position();
        std::vector<Square> pieces;
        for (const Square square : kSquares) {
            if (position.at(square) && position.at(square).type() != PieceType::General) {
                pieces.push_back(square);
            }
        }
        for (auto most = std::ssize(pieces); most > 0; most /= 2) {
            for (auto first = pieces.begin(); first != pieces.end();) {
                const auto last = first + std::min(most, pieces.end() - first);
                const std::optional<Position> smaller = without_pieces(position, {first, last});
                if (smaller && failure(Game{*smaller}, found.depth)) {
                    found.stripped = position = *smaller;
                    first = pieces.erase(first, last);
                } else {
                    first = last;
                }
            }
        }
    }
};

}  // namespace

Breakdown trace_breakdown(Peer& peer, const Game& game, int depth,
                          const clients::EngineFault& fault, const RightCount& right_count) {
    peer.tell(fmt::format("{} at depth {}; looking for the smallest position that does it",
                          fault.what(), depth));
    Tracer tracer{.peer = peer,
                  .right_count = right_count,
                  .kind = fault.fault(),
                  .found = {.game = game, .depth = depth, .cause = fault.what()}};
    try {
        while (tracer.found.depth > 1 && tracer.descend_one_ply()) {
        }
        if (tracer.found.depth <= kDeepestStripped) {
            tracer.strip();
        }
    } catch (const clients::Interrupted&) {
        peer.tell("may fail on a smaller position too, but the search for one was stopped");
    }
    return tracer.found;
}

}  // namespace chuhe::deep_perft
