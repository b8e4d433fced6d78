#include "tools/cli/commands/perft_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "bitboard/movegen.h"
#include "tools/cli/board_drawing.h"
#include "tools/cli/json_output.h"

namespace chuhe::cli {
namespace {

using deep_perft::LeafStats;

Json with_tally(Json object, const LeafStats& tally, bool stats) {
    for (const boards::LeafStatField field : deep_perft::counted_fields(stats)) {
        object[std::string{field.name}] = tally.*field.member;
    }
    return object;
}

/// Such as "1920", or with stats "1920 (captures 72, checks 6, mates 0, stalemates 0)".
std::string tally_text(const LeafStats& tally, bool stats) {
    std::string details;
    for (const boards::LeafStatField field : deep_perft::counted_fields(stats).subspan(1)) {
        details +=
            fmt::format("{}{} {}", details.empty() ? " (" : ", ", field.name, tally.*field.member);
    }
    return fmt::format("{}{}{}", tally.nodes, details, stats ? ")" : "");
}

std::uint64_t perft_speed(std::uint64_t nodes, double seconds) {
    return seconds > 0
               ? static_cast<std::uint64_t>(std::min(static_cast<double>(nodes) / seconds, 1e19))
               : 0;
}

void print_perft_time(std::uint64_t nodes, double seconds) {
    fmt::print("Time: {:.3f} s", seconds);
    if (nodes > 0) {
        fmt::print(", {:.1f} million nodes/s",
                   static_cast<double>(perft_speed(nodes, seconds)) / 1e6);
    }
    fmt::print("\n");
}

std::vector<std::string> moves_to(const deep_perft::Difference& difference) {
    std::vector<std::string> texts;
    for (const Move move : difference.game.moves()) {
        texts.push_back(move.text());
    }
    return texts;
}

std::string why_extra(const Position& position, const std::string& text) {
    const std::optional<Move> move = Move::parse(text);
    if (!move) {
        return "it is off the board";
    }
    return is_legal(position, *move) ? "it is listed more than once" : why_illegal(position, *move);
}

void print_difference(const deep_perft::Difference& difference, const std::string& peer) {
    const Game& game = difference.game;
    fmt::print("{} disagrees here:\n\n{}\nFEN:     {}\n", peer, draw_board(game.position()),
               game.fen());
    if (!game.moves().empty()) {
        fmt::print("From:    {}\nMoves:  ", game.start_fen());
        for (const std::string& move : moves_to(difference)) {
            fmt::print(" {}", move);
        }
        fmt::print("\n");
    }
    for (const std::string& move : difference.missing) {
        fmt::print("Missing: {} is legal, but is not listed\n", move);
    }
    for (const std::string& text : difference.extra) {
        fmt::print("Extra:   {}: {}\n", text, why_extra(game.position(), text));
    }
    if (difference.missing.empty() && difference.extra.empty()) {
        fmt::print(
            "It lists the right moves, but its counts at depth {} contradict its own counts after "
            "them\n(its total is {}, ours {}). Suspect its unmake, its hash table or its bulk "
            "counting.\n",
            difference.depth, difference.their_nodes, difference.our_nodes);
    }
}

}  // namespace

Exit PerftReport::print(const deep_perft::Plan& plan, const deep_perft::Totals& totals,
                        jobs::Shard shard) const {
    if (json) {
        Json document = with_tally(Json::object(), totals.tally, plan.stats());
        document["seconds"] = totals.seconds;
        document["nps"] = perft_speed(totals.new_nodes, totals.seconds);
        document["depth"] = plan.depth();
        document["fen"] = to_fen(plan.root());
        document["complete"] = totals.complete();
        if (shard.count > 1) {
            document["shard"] = shard.text();
        }
        if (divide) {
            Json& list = document["divide"] = Json::array();
            for (const auto& [move, tally] : totals.branches) {
                list.push_back(
                    with_tally({{"move", style.text(plan.root(), move)}}, tally, plan.stats()));
            }
        }
        print_json(document);
    } else if (totals.complete()) {
        if (divide) {
            for (const auto& [move, tally] : totals.branches) {
                fmt::print("{}: {}\n", style.text(plan.root(), move),
                           tally_text(tally, plan.stats()));
            }
            fmt::print("\n");
        }
        fmt::print("Nodes {}: {}\n", shard.count > 1 ? "in shard " + shard.text() : "searched",
                   tally_text(totals.tally, plan.stats()));
        print_perft_time(totals.new_nodes, totals.seconds);
    } else {
        fmt::print("Stopped after {} of {} subtrees, which hold {} nodes\n", totals.finished,
                   totals.subtrees, totals.tally.nodes);
    }
    return totals.complete() ? Exit::Success : Exit::CheckFailed;
}

Exit PerftReport::print(const deep_perft::SuiteResult& result, bool stats) const {
    using deep_perft::SuiteCount;
    const auto wrong = std::ranges::count_if(result.counts, &SuiteCount::is_wrong);
    const auto checked = std::ranges::count_if(
        result.counts, [](const SuiteCount& count) { return count.expected.has_value(); });
    if (json) {
        Json counts = Json::array();
        for (const SuiteCount& count : result.counts) {
            counts.push_back(
                with_tally({{"origin", count.subject->origin},
                            {"fen", to_fen(count.subject->position)},
                            {"depth", count.depth},
                            {"expected", count.expected ? Json(*count.expected) : Json()}},
                           count.tally, stats));
        }
        print_json({{"nodes", result.nodes},
                    {"seconds", result.seconds},
                    {"nps", perft_speed(result.nodes, result.seconds)},
                    {"checked", checked},
                    {"wrong", wrong},
                    {"complete", result.complete},
                    {"counts", counts}});
    } else {
        for (const SuiteCount& count : result.counts) {
            if (count.is_wrong() || !count.expected || stats) {
                fmt::print("{}: depth {} gives {}{}\n", count.subject->origin, count.depth,
                           tally_text(count.tally, stats),
                           count.is_wrong()
                               ? fmt::format(", but the file says {}: {}", *count.expected,
                                             to_fen(count.subject->position))
                               : "");
            }
        }
        fmt::print("{}Counts checked: {}, wrong: {}\nNodes searched: {}\n",
                   result.complete ? "" : "Stopped early\n", checked, wrong, result.nodes);
        print_perft_time(result.nodes, result.seconds);
    }
    return wrong == 0 && result.complete ? Exit::Success : Exit::CheckFailed;
}

Exit PerftReport::print(const deep_perft::Comparison& comparison, const std::string& peer,
                        double seconds) const {
    const std::optional<deep_perft::Difference>& difference = comparison.difference;
    if (json) {
        Json document{{"nodes", comparison.nodes},
                      {"seconds", seconds},
                      {"depth", comparison.depth},
                      {"complete", comparison.complete},
                      {"difference", nullptr}};
        if (difference) {
            document["difference"] = {
                {"fen", difference->game.fen()},      {"start_fen", difference->game.start_fen()},
                {"moves", moves_to(*difference)},     {"missing", difference->missing},
                {"extra", difference->extra},         {"depth", difference->depth},
                {"our_nodes", difference->our_nodes}, {"their_nodes", difference->their_nodes}};
        }
        print_json(document);
    } else if (difference) {
        print_difference(*difference, peer);
    } else if (comparison.complete) {
        fmt::print("{} agrees to depth {}\nNodes searched: {}\n", peer, comparison.depth,
                   comparison.nodes);
    } else {
        fmt::print("Stopped early, with no difference found so far\n");
    }
    return !difference && comparison.complete ? Exit::Success : Exit::CheckFailed;
}

Exit merge_perft(const jobs::ShardSet& shards, bool json) {
    const deep_perft::Plan plan = deep_perft::Plan::of(shards.job());
    return PerftReport{.json = json, .divide = true}.print(plan, deep_perft::merge(plan, shards));
}

}  // namespace chuhe::cli
