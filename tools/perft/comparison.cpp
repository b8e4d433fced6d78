#include "tools/perft/comparison.h"

#include <algorithm>

#include "tools/clients/player.h"

namespace chuhe::deep_perft {
namespace {

struct Descent {
    Peer& peer;
    Counter& counter;
    const RunOptions& options;

    [[nodiscard]] Totals our_totals(const Game& game, int depth) const {
        Totals totals = run(Plan{game.position(), depth, false}, counter, options);
        if (!totals.complete()) {
            throw clients::Interrupted{};
        }
        return totals;
    }

    [[nodiscard]] std::optional<Difference> find(const Game& game, int depth,
                                                 const Totals& ours) const {
        peer.set_position(game);
        PeerAnswer theirs = peer.perft(depth, ours.tally.nodes);

        Difference here{.game = game,
                        .depth = depth,
                        .our_nodes = ours.tally.nodes,
                        .their_nodes = theirs.nodes};
        std::optional<Move> suspect;
        for (const Branch& branch : ours.branches) {
            const auto line =
                std::ranges::find(theirs.lines, branch.move.text(), &PeerAnswer::Line::move);
            if (line != theirs.lines.end()) {
                suspect = !suspect && line->nodes != branch.tally.nodes ? branch.move : suspect;
                theirs.lines.erase(line);
            } else if (branch.tally.nodes > 0) {  // Some programs print no line for a count of 0.
                here.missing.push_back(branch.move.text());
            }
        }
        for (const PeerAnswer::Line& line : theirs.lines) {
            here.extra.push_back(line.move);
        }
        if (!here.missing.empty() || !here.extra.empty()) {
            return here;
        }

        if (suspect && depth > 1) {
            Game next = game;
            next.play(*suspect);
            return find(next, depth - 1, our_totals(next, depth - 1)).value_or(here);
        }
        return suspect || here.our_nodes != here.their_nodes ? std::optional{here} : std::nullopt;
    }
};

}  // namespace

Comparison compare(std::span<const Game> games, int depth, Peer& peer, Counter& counter,
                   const RunOptions& options) {
    for (const Game& game : games) {
        refuse_hopeless_count(game.position(), depth);
    }
    const Descent descent{.peer = peer, .counter = counter, .options = options};
    Comparison result{.nodes = games.size()};
    try {
        for (int next = 1; next <= depth && !result.difference; ++next) {
            LeafStats sum;
            for (std::size_t index = 0; index < games.size() && !result.difference; ++index) {
                const Totals ours = descent.our_totals(games[index], next);
                result.difference = descent.find(games[index], next, ours);
                add_to(sum, ours.tally);
            }
            result.depth = next;
            result.nodes = sum.nodes;
        }
    } catch (const clients::Interrupted&) {
        result.complete = false;
    }
    return result;
}

}  // namespace chuhe::deep_perft
