#include "tools/cli/commands/difference_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "bitboard/movegen.h"
#include "engine/notation/notation.h"
#include "support/mapped.h"
#include "tools/cli/console.h"
#include "tools/cli/display.h"

namespace chuhe::cli {
namespace {

std::vector<std::string> moves_to(const deep_perft::Difference& difference) {
    return move_texts(difference.game.start_position(), difference.game.moves(), Notation::Iccs);
}

std::string why_extra(const Position& position, const std::string& text) {
    const std::optional<Move> move = Move::parse(text);
    if (!move) {
        return "it is off the board";
    }
    return is_legal(position, *move) ? "it is listed more than once" : why_illegal(position, *move);
}

}  // namespace

void print_difference(const deep_perft::Difference& difference, const std::string& peer) {
    const Game& game = difference.game;
    show("{} {} here:\n\n{}\nFEN:     {}\n", printable(peer),
         difference.fault ? "fails" : "disagrees", draw_board(game.position()), game.fen());
    if (!game.moves().empty()) {
        show("From:    {}\nMoves:   {}\n", game.start_fen(), fmt::join(moves_to(difference), " "));
    }
    if (!difference.origin.empty()) {
        show("Source:  {}\n", printable(difference.origin));
    }
    if (!difference.rule.empty()) {
        show("Rule:    {}\n", printable(difference.rule));
    }
    for (const std::string& move : difference.missing) {
        show("Missing: {} is legal, but is not listed\n", move);
    }
    for (const std::string& text : difference.extra) {
        show("Extra:   {}: {}\n", text, why_extra(game.position(), text));
    }
    if (difference.fault) {
        show("Fault:   at depth {} it {}\n", difference.depth, difference.fault->what());
    } else if (difference.depth > 1 || (difference.missing.empty() && difference.extra.empty())) {
        show(
            "Its answer at depth {} contradicts what it gives for the same moves when asked "
            "afresh\n"
            "(its total is {}, ours {}). Suspect its unmake, its hash table or its bulk "
            "counting.\n",
            difference.depth, difference.their_nodes, difference.our_nodes);
    }
    if (difference.stripped) {
        show("Smaller: {}\n", to_fen(*difference.stripped));
    }
}

Json difference_document(const deep_perft::Difference& difference) {
    return {{"fen", difference.game.fen()},
            {"start_fen", difference.game.start_fen()},
            {"moves", moves_to(difference)},
            {"origin", difference.origin.empty() ? Json() : Json(difference.origin)},
            {"rule", difference.rule.empty() ? Json() : Json(difference.rule)},
            {"missing", difference.missing},
            {"extra", difference.extra},
            {"depth", difference.depth},
            {"our_nodes", difference.our_nodes},
            {"their_nodes", difference.their_nodes},
            {"fault", difference.fault ? Json(difference.fault->what()) : Json()},
            {"smaller_fen", difference.stripped ? Json(to_fen(*difference.stripped)) : Json()}};
}

Exit print_comparison(const deep_perft::Comparison& comparison, const std::string& peer,
                      bool json) {
    const std::optional<deep_perft::Difference>& difference = comparison.difference;
    if (json) {
        const Json covered = mapped(comparison.covered, [](const auto& part) -> Json {
            return {{"part", part.description},
                    {"positions", part.cases.size()},
                    {"depth", part.depth}};
        });
        print_json({{"nodes", comparison.nodes},
                    {"seconds", comparison.seconds},
                    {"depth", comparison.depth},
                    {"complete", comparison.complete},
                    {"covered", covered},
                    {"checked", comparison.checked},
                    {"wrong", comparison.wrong_counts.size()},
                    {"wrong_counts", comparison.wrong_counts},
                    {"difference", difference ? difference_document(*difference) : Json()}});
    } else if (difference) {
        print_difference(*difference, peer);
    } else {
        if (comparison.complete) {
            show("{} agrees to depth {}\nNodes searched: {}\n", printable(peer), comparison.depth,
                 comparison.nodes);
        } else {
            show("Stopped early, with no difference found so far\n");
        }
        for (const auto& [description, depth, cases] : comparison.covered) {
            show("Covered to depth {}: {} {}\n", depth, cases.size(), description);
        }
    }
    if (!json && comparison.checked > 0) {
        for (const std::string& text : comparison.wrong_counts) {
            show("{}\n", printable(text));
        }
        show("Counts checked: {}, wrong: {}\n", comparison.checked, comparison.wrong_counts.size());
    }
    return !difference && comparison.wrong_counts.empty() && comparison.complete
               ? Exit::Success
               : Exit::CheckFailed;
}

}  // namespace chuhe::cli
