#include "tools/perft/comparison.h"

#include <fmt/format.h>

#include <algorithm>

#include "bitboard/attacks.h"
#include "support/refuse.h"
#include "support/text.h"
#include "tools/perft/situation.h"
#include "tools/perft/suite_file.h"

namespace chuhe::deep_perft {
namespace {

/// A move whose line could not be read must not be reported as missing.
void require_move_lines(const Peer& peer, const PeerAnswer& answer) {
    std::uint64_t listed = 0;
    for (const PeerAnswer::Line& line : answer.lines) {
        listed += line.nodes;
    }
    if (listed < answer.nodes && (answer.lines.empty() || !answer.unread.empty())) {
        refuse("{} {}. Each move needs a line such as 'h2e2: 45'.", peer.name(),
               answer.unread.empty() ? "gives a total, but lists no moves"
                                     : "wrote " + in_quotes(answer.unread) +
                                           ", which cannot be read as a move and its count");
    }
}

/// A position's own name says best what is wrong with its own moves, or with a count as a whole.
std::string rule_broken(const Difference& found, const std::string& name) {
    const std::vector<std::string>& moves = found.missing.empty() ? found.extra : found.missing;
    const std::optional<Move> move = moves.empty() ? std::nullopt : Move::parse(moves.front());
    const bool is_named = !name.empty() && found.game.moves().empty();
    return move && !is_named ? rule_for(found.game.position(), *move) : name;
}

bool is_alike(const std::optional<Difference>& next, const Difference& found) {
    return next && next->fault.has_value() == found.fault.has_value() &&
           (!found.fault || next->fault->fault() == found.fault->fault());
}

}  // namespace

Comparison Comparer::compare_game(const Game& game, int depth) {
    agree(std::vector<boards::PerftCase>{{game.position()}}, depth, &game);
    return result_;
}

Comparison Comparer::compare_suite(const std::filesystem::path& path, int depth) {
    constexpr std::size_t kBatch = 2000;
    preview_suite(path, [&](const boards::PerftCase&) { return !options_.stop.stop_requested(); });
    std::vector<boards::PerftCase> batch;
    visit_suite(path, [&](const boards::PerftCase& subject) {
        batch.push_back(subject);
        return batch.size() < kBatch || agree(std::exchange(batch, {}), depth);
    });
    agree(batch, depth);
    return result_;
}

Comparison Comparer::compare_built_in(int depth) {
    refuse_hopeless_count(Position::start(), depth);
    const std::vector<SuitePart> parts = built_in_suite(depth);
    whole_ = depth;
    for (const SuitePart& part : parts) {
        whole_ += static_cast<double>(part.depth * std::ssize(part.cases));
    }
    for (const SuitePart& part : parts) {
        if (!agree(part.cases, part.depth)) {
            return result_;
        }
        result_.covered.push_back(part);
    }
    // The start comes last: it may be a long count, and its bugs are shown better by the rules.
    result_.nodes = 0;
    return compare_game(Game{}, depth);
}

bool Comparer::agree(std::span<const boards::PerftCase> cases, int depth, const Game* game) {
    for (const boards::PerftCase& subject : cases) {
        refuse_hopeless_count(subject.position, subject.depth_within(depth));
    }
    try {
        for (int next = 0; next <= depth; ++next) {
            for (const boards::PerftCase& subject : cases) {
                if (!result_.difference && next <= subject.depth_within(depth)) {
                    compare(subject, game ? *game : Game{subject.position}, next,
                            next == subject.depth_within(depth));
                }
            }
        }
    } catch (const clients::Interrupted&) {
        result_.complete = false;
    }
    result_.seconds = Seconds{std::chrono::steady_clock::now() - start_}.count();
    return result_.complete && !result_.difference;
}

void Comparer::compare(const boards::PerftCase& subject, const Game& game, int depth,
                       bool is_deepest) {
    if (depth == 0 && !subject.counts.contains(0)) {
        return;
    }
    if (on_progress_ && whole_ > 0) {
        on_progress_(done_++ / whole_);
    }
    const Totals ours = our_totals(subject.position, depth);
    result_.depth = std::max(result_.depth, depth);
    result_.nodes += is_deepest ? ours.tally.nodes : 0;
    if (subject.counts.contains(depth)) {
        ++result_.checked;
        if (subject.counts.at(depth) != ours.tally.nodes) {
            result_.wrong_counts.push_back(wrong_count_text(subject, depth, ours.tally.nodes));
        }
    }
    result_.difference = depth > 0 ? find(game, depth, ours) : std::nullopt;
    if (!result_.difference) {
        return;
    }
    // A stop request from here on leaves the smallest case found so far.
    Difference& found = *result_.difference;
    if (found.fault) {
        trace(found);
    }
    found.origin = subject.origin;
    found.rule = rule_broken(found, subject.name);
    // Stripping a position takes dozens of counts, so they must be short ones.
    if (constexpr int kDeepestStripped = 2; found.depth <= kDeepestStripped) {
        strip(found);
    }
}

Totals Comparer::our_totals(const Position& position, int depth) const {
    Totals totals = run(Plan{position, depth, false, Plan::Cut::Divided}, counter_, options_);
    if (!totals.complete()) {
        throw clients::Interrupted{};
    }
    return totals;
}

std::optional<Difference> Comparer::find(const Game& game, int depth, const Totals& ours) const {
    Difference here{.game = game, .depth = depth, .our_nodes = ours.tally.nodes};
    PeerAnswer theirs;
    try {
        theirs = peer_.perft(game, depth, here.our_nodes);
    } catch (const clients::EngineFault& fault) {
        here.fault = fault;
        return here;
    }
    here.their_nodes = theirs.nodes;

    std::vector<Branch> unlisted = ours.branches;
    std::vector<Move> miscounted;
    for (const PeerAnswer::Line& line : theirs.lines) {
        const std::optional<Move> move = peer_.program().engine.dialect().parse_move(line.move);
        const auto branch = std::ranges::find(unlisted, move.value_or(Move{}), &Branch::move);
        if (branch == unlisted.end()) {
            here.extra.push_back(move ? move->text() : in_quotes(line.move));
            continue;
        }
        if (line.nodes != branch->tally.nodes) {
            miscounted.push_back(branch->move);
        }
        unlisted.erase(branch);
    }
    for (const Branch& branch : unlisted) {
        if (branch.tally.nodes > 0) {  // Some programs print no line for a count of 0.
            require_move_lines(peer_, theirs);
            here.missing.push_back(branch.move.text());
        }
    }
    if (!here.missing.empty() || !here.extra.empty()) {
        return here;
    }
    if (!miscounted.empty() && depth > 1) {
        Game next = game;
        next.play(std::ranges::find_first_of(ours.branches, miscounted, {}, &Branch::move)->move);
        return find(next, depth - 1).value_or(here);
    }
    const bool agrees = miscounted.empty() && here.our_nodes == here.their_nodes;
    return agrees ? std::nullopt : std::optional{here};
}

void Comparer::trace(Difference& found) const {
    peer_.tell(fmt::format("{} at depth {}; looking for the smallest position that does it",
                           found.fault.value().what(), found.depth));
    const auto still_fails_after = [&](Move move) {
        Game game = found.game;
        game.play(move);
        const std::optional<Difference> next = find(game, found.depth - 1);
        const bool fails = is_alike(next, found);
        found = fails ? *next : found;
        return fails;
    };
    while (found.depth > 1 &&
           std::ranges::any_of(sorted_moves(found.game.position()), still_fails_after)) {
    }
}

void Comparer::strip(Difference& found) const {
    const Position& position = found.game.position();
    std::vector<Square> pieces;
    for (const Square square : position.occupied().without(position.pieces(PieceType::General))) {
        pieces.push_back(square);
    }
    // Many are tried at once and then fewer, because each hang has to be waited for.
    for (auto most = std::ssize(pieces); most > 0; most /= 2) {
        for (auto first = pieces.begin(); first != pieces.end();) {
            const auto last = first + std::min(most, pieces.end() - first);
            Position smaller = found.stripped.value_or(position);
            std::for_each(first, last, [&smaller](Square square) { smaller.lift(square); });
            const bool is_possible = checkers(smaller, opposite(smaller.side_to_move())).empty();
            if (is_possible && is_alike(find(Game{smaller}, found.depth), found)) {
                found.stripped = smaller;
                first = pieces.erase(first, last);
            } else {
                first = last;
            }
        }
    }
}

}  // namespace chuhe::deep_perft
