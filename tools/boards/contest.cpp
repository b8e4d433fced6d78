#include "tools/boards/contest.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>

#include "bitboard/movegen.h"
#include "bitboard/perft.h"
#include "support/mapped.h"
#include "support/refuse.h"

namespace chuhe::boards {
namespace {

std::string text_of(std::uint64_t nodes) {
    return fmt::format("{} nodes", nodes);
}
std::string text_of(LeafSum sum) {
    return fmt::format("{} nodes with the key sum {:016x}", sum.nodes, sum.keys);
}
std::string text_of(SearchResult result) {
    return fmt::format("{} nodes with the score {}", result.nodes, result.score.points());
}

/// Cuts a deep walk into a few pieces, so that a stop request is soon heard.
template <class Result>
Result walk_in_pieces(Result (*walk)(const Position&, int), const Position& position, int depth,
                      const std::stop_token& stop) {
    if (depth <= 4) {
        return walk(position, depth);
    }
    Result sum{};
    for (const Move move : legal_moves(position)) {
        if (!stop.stop_requested()) {
            Position next = position;
            next.make(move);
            sum += walk_in_pieces(walk, next, depth - 1, stop);
        }
    }
    return sum;
}

/// One position, and the answers that every board must give for it.
class Heat {
public:
    Heat(const PerftCase& subject, int depth, std::stop_token stop)
        : subject_{&subject}, depth_{subject.depth_within(depth)}, stop_{std::move(stop)} {
        if (subject.counts.contains(depth_)) {
            bulk_ = subject.counts.at(depth_);
        }
    }

    std::uint64_t run(const Contestant& board, Event event) {
        const Position& position = subject_->position;
        if (event == Event::Bulk) {
            return agreed(bulk_, walk_in_pieces(board.count, position, depth_, stop_), board,
                          "perft", depth_);
        }
        if (event == Event::NoBulk) {
            const int depth = std::max(depth_ - 1, 1);
            return agreed(leaves_, walk_in_pieces(board.play, position, depth, stop_), board,
                          "perft without bulk counting", depth)
                .nodes;
        }
        return agreed(search_, board.search(position, depth_), board, "the search", depth_).nodes;
    }

    /// Once a board has counted.
    [[nodiscard]] Task task() const {
        return {.subject = subject_, .depth = depth_, .nodes = bulk_.value()};
    }

    void add_answers_to(ContestResult& result) const {
        result.bulk_nodes += bulk_.value();
        result.leaves += leaves_.value_or(LeafSum{});
        result.search_nodes += search_.value_or(SearchResult{}).nodes;
    }

private:
    template <class Result>
    Result agreed(std::optional<Result>& expected, Result found, const Contestant& board,
                  std::string_view what, int depth) const {
        if (stop_.stop_requested()) {
            return {};
        }
        if (expected.value_or(found) != found) {
            throw WrongCount{fmt::format("{}: on the board '{}', {} to depth {} gives {}, not {}",
                                         subject_->origin, board.name, what, depth, text_of(found),
                                         text_of(*expected))};
        }
        expected = found;
        return found;
    }

    const PerftCase* subject_;
    int depth_;
    std::stop_token stop_;
    std::optional<std::uint64_t> bulk_;
    std::optional<LeafSum> leaves_;
    std::optional<SearchResult> search_;
};

}  // namespace

double ContestResult::best_mailbox(Event event) const {
    double best = 0;
    for (const Standing& standing : standings) {
        if (standing.board->kind == BoardKind::Mailbox) {
            best = std::max(best, standing.speed(event).median);
        }
    }
    return best;
}

ContestResult run_contest(std::span<const Contestant> boards, std::span<const PerftCase> suite,
                          int depth, const RaceOptions& options, std::span<const Guest> guests) {
    if (std::ranges::all_of(suite,
                            [](const PerftCase& next) { return !has_legal_move(next.position); })) {
        refuse("no position has a legal move, so there is nothing to time");
    }
    std::vector heats =
        mapped(suite, [&](const PerftCase& subject) { return Heat{subject, depth, options.stop}; });

    std::vector<Runner> runners;
    const auto add_runner = [&](const Contestant& board, Event event) {
        runners.push_back(repeating([&heats, &board, event](std::size_t position) {
            return heats[position].run(board, event);
        }));
    };
    std::vector<Standing> standings;
    for (const Contestant& board : boards) {
        // This also builds the tables, before any clock runs.
        standings.push_back({.board = &board, .table_bytes = board.table_bytes()});
    }
    for (const Event event : kEvents) {
        for (const Contestant& board : boards) {
            add_runner(board, event);
        }
    }
    const Contestant own{.name = "chuhe perft", .description = {}, .count = perft};
    add_runner(own, Event::Bulk);
    for (const Guest& guest : guests) {
        runners.emplace_back([&heats, &guest](std::size_t position, auto shortest) {
            return guest(heats[position].task(), shortest);
        });
    }

    ContestResult result;
    result.race = race(runners, heats.size(), options);
    if (result.race.rounds == 0) {
        return result;
    }
    auto speed = result.race.speeds.begin();
    for (const Event event : kEvents) {
        for (Standing& standing : standings) {
            standing.speeds[static_cast<std::size_t>(event)] = *speed++;
        }
    }
    result.own_perft = *speed++;
    result.guests.assign(speed, result.race.speeds.end());
    result.standings = std::move(standings);
    for (const Heat& heat : heats) {
        heat.add_answers_to(result);
    }
    return result;
}

}  // namespace chuhe::boards
