#include "tools/perft/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/text.h"
#include "tools/perft/breakdown.h"
#include "tools/perft/suite_file.h"

namespace chuhe::deep_perft {
namespace {

struct Descent {
    Peer& peer;
    Counter& counter;
    const RunOptions& options;

    [[nodiscard]] Totals our_totals(const Position& position, int depth) const {
        Totals totals = run(Plan{position, depth, false}, counter, options);
        if (!totals.complete()) {
            throw clients::Interrupted{};
        }
        return totals;
    }

    [[nodiscard]] Difference trace(const Game& game, int depth,
                                   const clients::EngineFault& fault) const {
        const RightCount right_count = [this](const Position& position, int plies) {
            return our_totals(position, plies).tally.nodes;
        };
        Breakdown found = trace_breakdown(peer, game, depth, fault, right_count);
        return {
            .game = found.game,
            .depth = found.depth,
            // After a stop request the count is not to be had, but the position still is.
            .our_nodes =
                run(Plan{found.game.position(), found.depth, false}, counter, options).tally.nodes,
            .fault = std::move(found.cause),
            .stripped = found.stripped};
    }

    /// A move whose line could not be read must not be reported as missing.
    void require_move_lines(const PeerAnswer& answer) const {
        std::uint64_t listed = 0;
        for (const PeerAnswer::Line& line : answer.lines) {
            listed += line.nodes;
        }
        if (listed < answer.nodes && (answer.lines.empty() || !answer.unread.empty())) {
            throw InputError{fmt::format(
                "{} {}. Each move needs a line such as 'h2e2: 45'.", peer.name(),
                answer.unread.empty() ? "gives a total, but lists no moves"
                                      : "wrote " + in_quotes(answer.unread) +
                                            ", which cannot be read as a move and its count")};
        }
    }

    [[nodiscard]] std::optional<Difference> find(const Game& game, int depth,
                                                 const Totals& ours) const {
        PeerAnswer theirs;
        try {
            theirs = peer.perft(game, depth, ours.tally.nodes);
        } catch (const clients::EngineFault& fault) {
            return trace(game, depth, fault);
        }

        require_move_lines(theirs);
        for (PeerAnswer::Line& line : theirs.lines) {
            const std::optional<Move> move = peer.program().engine.dialect().parse_move(line.move);
            line.move = move ? move->text() : in_quotes(line.move);
        }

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
            return find(next, depth - 1, our_totals(next.position(), depth - 1)).value_or(here);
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
                const Totals ours = descent.our_totals(games[index].position(), next);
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

Comparison compare_suite(const std::filesystem::path& path, int depth, Peer& peer, Counter& counter,
                         const RunOptions& options) {
    constexpr std::size_t kBatch = 1000;
    preview_suite(path, [&](const boards::PerftCase&) { return !options.stop.stop_requested(); });

    Comparison result;
    LeafStats sum;
    std::vector<Game> games;
    const auto compare_batch = [&] {
        result = compare(games, depth, peer, counter, options);
        add_to(sum, {.nodes = result.nodes});
        games.clear();
        return result.complete && !result.difference;
    };
    visit_suite(path, [&](const boards::PerftCase& subject) {
        games.emplace_back(subject.position);
        return games.size() < kBatch || compare_batch();
    });
    if (!games.empty()) {
        compare_batch();
    }
    result.nodes = sum.nodes;
    return result;
}

}  // namespace chuhe::deep_perft
