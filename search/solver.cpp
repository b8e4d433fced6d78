// Two depth-first searches share one routine and one table, and differ in what a move costs.
// The exact one charges one for each move, so its failures prove that no shorter mate exists. The
// quick one charges by how many replies a move leaves, so it follows forcing lines much further.

#include "search/solver.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "eval/piece_values.h"
#include "search/endgame_oracle.h"
#include "search/findings.h"
#include "search/picker.h"
#include "support/random.h"

namespace chuhe {
namespace {

constexpr std::size_t kMostBuckets = 1 << 19;

enum class Method : std::uint8_t { Exact, Quick };

class MateSolver {
public:
    MateSolver(const Root& root, const MateProblem& problem, std::size_t buckets,
               ShouldStop should_stop)
        : problem_{problem}, should_stop_{std::move(should_stop)}, path_{root}, table_{buckets} {}

    MateSolution run() {
        if (std::optional<MateSolution> known = read_from_tablebase()) {
            return *std::move(known);
        }
        MateSolution solution;
        // The nodes of the exact method, and of the quick one.
        std::array<std::uint64_t, 2> spent{};
        int quick_budget = 0;
        const auto is_complete = [&] {
            return solution.ruled_out >= solution.moves.value_or(problem_.moves + 1) - 1;
        };
        while (!is_complete() && !stopped_ && (problem_.wants_shortest || !solution.moves)) {
            // Until there is a mate, the quick method gets most of the time.
            const bool quick =
                !solution.moves && spent[1] < 4 * spent[0] && quick_budget < kLargestBudget;
            method_ = quick ? Method::Quick : Method::Exact;
            const std::uint64_t nodes_before = nodes_;
            const int distance = attack(quick ? quick_budget += 2 : solution.ruled_out + 1, 0);
            spent[quick ? 1 : 0] += nodes_ - nodes_before + 1;
            if (distance != 0) {
                solution.line = whole_line(distance);
                solution.moves = static_cast<int>(solution.line.size() + 1) / 2;
            } else if (!quick && !stopped_) {
                ++solution.ruled_out;
            }
        }
        solution.complete = is_complete();
        if (solution.moves) {
            solution.first_moves = {solution.line[0]};
        }
        if (solution.moves && solution.complete && problem_.wants_all_first_moves) {
            add_other_first_moves(solution);
        }
        solution.nodes = nodes_;
        return solution;
    }

private:
    static constexpr int kLargestBudget = 2000;

    [[nodiscard]] std::optional<MateSolution> read_from_tablebase() const {
        const std::optional<EndgameOracle::Answer> known = oracle_.ask(path_, 0);
        if (!known || problem_.checks_only || !known->is_exact ||
            !mates_within(known->dtm, problem_.moves)) {
            return std::nullopt;
        }
        const int moves = (known->dtm.plies() + 1) / 2;
        MateSolution solution{.moves = moves,
                              .line = problem_.tablebases->line(path_.position()),
                              .ruled_out = moves - 1,
                              .complete = true,
                              .has_all_first_moves = true};
        for (const tablebase::TableMove& choice : problem_.tablebases->moves(path_.position())) {
            solution.has_all_first_moves &= choice.result.has_value();
            if (choice.result == known->dtm) {
                solution.first_moves.push_back(choice.move);
            }
        }
        return std::ssize(solution.line) == known->dtm.plies() ? std::optional{solution}
                                                               : std::nullopt;
    }

    static bool mates_within(tablebase::Dtm dtm, int moves) {
        return dtm.is_win() && dtm.plies() < 2 * moves;
    }

    void add_other_first_moves(MateSolution& solution) {
        method_ = Method::Exact;
        for (const Move move : legal_moves(path_.position())) {
            const bool checks = gives_check(path_.position(), move);
            if (move == solution.line[0] || (problem_.checks_only && !checks)) {
                continue;
            }
            make(move, checks);
            const bool mates =
                !has_legal_move(path_.position()) || defend(*solution.moves - 1, 1) != 0;
            path_.unmake();
            if (mates) {
                solution.first_moves.push_back(move);
            }
        }
        solution.has_all_first_moves = !stopped_;
    }

    /// The attacker is to move. Returns the moves in which mate is proved, or zero.
    int attack(int budget, int ply) {
        const int moves_left = problem_.moves - (ply / 2);
        if (budget <= 0 || moves_left <= 0 || is_cut_off(ply)) {
            return 0;
        }
        // The rules, and keeping to checks, can only make a table's mate longer.
        if (const std::optional<EndgameOracle::Answer> table = oracle_.ask(path_, ply);
            table && !mates_within(table->dtm, method_ == Method::Exact ? budget : moves_left)) {
            return 0;
        }
        const auto method = static_cast<std::size_t>(method_);
        const Key key = key_at(ply);
        Finding known = table_.find(key);
        if (known.distance != 0 &&
            known.distance <= (method_ == Method::Exact ? budget : moves_left)) {
            return known.distance;
        }
        if (known.failed[method] >= budget || is_out_of_time()) {
            return 0;
        }

        // The fewer replies a move leaves, the sooner it is tried. None at all is mate.
        MoveList candidates;
        std::array<int, MoveList::kCapacity> order;
        for (const Move move : legal_moves(path_.position())) {
            const bool checks = gives_check(path_.position(), move);
            if (!checks && problem_.checks_only) {
                continue;
            }
            make(move, checks);
            const int count = count_legal_moves(path_.position());
            table_.prefetch(path_.position().key());
            path_.unmake();
            if (count == 0) {
                return prove(key, move, 1);
            }
            order[candidates.size()] = (count << 8) + static_cast<int>(candidates.size());
            candidates.push_back(move);
        }
        std::sort(order.data(), order.data() + candidates.size());

        for (const int entry : std::span{order}.first(candidates.size())) {
            const Move move = candidates[static_cast<std::size_t>(entry & 0xFF)];
            const int rest = budget - cost(entry >> 8);
            if (rest <= 0) {
                break;
            }
            make(move, gives_check(path_.position(), move));
            const int distance = defend(rest, ply + 1);
            path_.unmake();
            if (distance != 0) {
                return prove(key, move, distance + 1);
            }
        }
        if (!stopped_) {
            known.failed[method] =
                static_cast<std::int16_t>(candidates.empty() ? kLargestBudget : budget);
            table_.store(known);
        }
        return 0;
    }

    /// The defender is to move, and has a move. Returns the longest mate that follows, or zero.
    int defend(int budget, int ply) {
        if (is_cut_off(ply)) {
            return 0;
        }
        const Position& position = path_.position();
        Finding known = table_.find(position.key());
        RankedMoves replies;
        replies.assign(legal_moves(position), [&](Move move) {
            table_.prefetch(position.key_after(move));
            return (move == known.move ? 10'000 : 0) + value_of(position.at(move.to()).type()) +
                   (gives_check(position, move) ? 1000 : 0);
        });
        int longest = 0;
        while (const Move move = replies.take_best().move) {
            make(move, gives_check(position, move));
            const int distance = attack(budget, ply + 1);
            path_.unmake();
            if (distance == 0) {
                // This reply refutes the attack. Remember it, unless it was the first one tried,
                // which the move ordering will put first again.
                if (longest != 0) {
                    known.move = move;
                    known.failed[static_cast<std::size_t>(method_)] =
                        static_cast<std::int16_t>(budget);
                    table_.store(known);
                }
                return 0;
            }
            longest = std::max(longest, distance);
        }
        return longest;
    }

    [[nodiscard]] int cost(int replies) const {
        return method_ == Method::Exact
                   ? 1
                   : (2 * static_cast<int>(std::bit_width(static_cast<unsigned>(replies)))) - 1;
    }

    /// Whether the rules end the line here. A proof brings mate nearer with every move, so it never
    /// repeats a position of its own, and only occurrences in the game before it can count.
    [[nodiscard]] bool is_cut_off(int ply) const {
        const Occurrences earlier = path_.history().earlier_occurrences();
        const bool within_search = earlier.latest <= static_cast<std::size_t>(ply);
        // Skipping a cycle saves time, but makes a failure depend on the path: not for exact ones.
        const bool repeats = within_search ? earlier.latest != 0 && method_ == Method::Quick
                                           : earlier.before_that != 0;
        return ply > 0 && (repeats || path_.rules().clock_has_run_out(path_.history().clock()));
    }

    /// Where the move clock could run out before the limit, it is part of the position.
    [[nodiscard]] Key key_at(int ply) const {
        const Ply& now = path_.history().last(1).front();
        if (!path_.rules().clock_has_run_out(now.clock + (2 * problem_.moves) - ply - 2)) {
            return now.key;
        }
        const std::uint64_t checks = (std::uint64_t{now.checks[0]} << 16) + now.checks[1];
        return now.key ^ Random { (checks << 32) + static_cast<std::uint64_t>(now.clock) }.next();
    }

    int prove(Key key, Move move, int distance) {
        Finding finding = table_.find(key);
        finding.move = move;
        finding.distance = static_cast<std::int16_t>(distance);
        table_.store(finding);
        return distance;
    }

    void make(Move move, bool checks) {
        path_.make(move, checks);
        ++nodes_;
    }

    bool is_out_of_time() {
        if (nodes_ >= next_check_ && !is_tracing_) {
            next_check_ = nodes_ + 1024;
            stopped_ = stopped_ || should_stop_(nodes_);
        }
        return stopped_ && !is_tracing_;
    }

    /// A line exactly as long as the proved distance. Later findings may have shortened parts of
    /// the proof, so following it lowers distances until they agree with the line.
    std::vector<Move> whole_line(int distance) {
        method_ = Method::Exact;
        is_tracing_ = true;
        std::vector<Move> line;
        while (static_cast<int>(line.size()) != (2 * distance) - 1) {
            line.clear();
            distance = trace(distance, 0, line);
        }
        is_tracing_ = false;
        return line;
    }

    /// Appends the line of a position that is proved within `bound`, and returns its distance.
    int trace(int bound, int ply, std::vector<Move>& line) {
        const int proved = attack(bound, ply);
        const Move move = table_.find(key_at(ply)).move;
        line.push_back(move);
        if (proved == 1) {
            return 1;
        }
        path_.make(move);
        Move toughest{};
        // The longest mate after any reply, and the second longest.
        std::array<int, 2> longest{};
        for (const Move reply : legal_moves(path_.position())) {
            path_.make(reply);
            const int distance = attack(proved - 1, ply + 2);
            path_.unmake();
            toughest = distance > longest[0] ? reply : toughest;
            longest = {std::max(longest[0], distance),
                       std::clamp(distance, longest[1], longest[0])};
        }
        line.push_back(toughest);
        path_.make(toughest);
        const int rest = std::max(trace(longest[0], ply + 2, line), longest[1]);
        path_.unmake();
        path_.unmake();
        return prove(key_at(ply), move, rest + 1);
    }

    const MateProblem& problem_;
    ShouldStop should_stop_;
    Path path_;
    EndgameOracle oracle_{problem_.tablebases, path_};
    FindingTable table_;
    Method method_ = Method::Exact;
    std::uint64_t nodes_ = 0;
    std::uint64_t next_check_ = 0;
    bool stopped_ = false;
    /// A mate that has been proved is written out whole, even after the time is up.
    bool is_tracing_ = false;
};

}  // namespace

MateSolution solve_mate(const Root& root, const MateProblem& problem,
                        const std::stop_token& stop_token) {
    const auto started = std::chrono::steady_clock::now();
    const auto should_stop = [&](std::uint64_t /*nodes*/) {
        return stop_token.stop_requested() ||
               (problem.time && std::chrono::steady_clock::now() - started >= *problem.time);
    };
    return MateSolver{root, problem, kMostBuckets, should_stop}.run();
}

MateSolution probe_for_mate(const Root& root, std::uint64_t budget, const ShouldStop& should_stop) {
    const MateProblem problem{.checks_only = true, .wants_shortest = false};
    const std::size_t buckets = std::min<std::uint64_t>(std::bit_ceil(budget / 16), kMostBuckets);
    const auto is_spent = [&](std::uint64_t nodes) {
        return should_stop(nodes) || nodes >= budget;
    };
    return MateSolver{root, problem, buckets, is_spent}.run();
}

}  // namespace chuhe
