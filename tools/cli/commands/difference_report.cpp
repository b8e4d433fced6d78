#include "tools/cli/commands/difference_report.h"

#include <fmt/format.h>

#include <vector>

#include "bitboard/movegen.h"
#include "tools/cli/board_drawing.h"

namespace chuhe::cli {
namespace {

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

}  // namespace

void print_difference(const deep_perft::Difference& difference, const std::string& peer) {
    const Game& game = difference.game;
    fmt::print("{} {} here:\n\n{}\nFEN:     {}\n", peer, difference.fault ? "fails" : "disagrees",
               draw_board(game.position()), game.fen());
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
    if (difference.fault) {
        fmt::print("Fault:   at depth {} it {}\n", difference.depth, *difference.fault);
        if (difference.stripped) {
            fmt::print("Smaller: {}\n", to_fen(*difference.stripped));
        }
    } else if (difference.missing.empty() && difference.extra.empty()) {
        fmt::print(
            "It lists the right moves, but its counts at depth {} contradict its own counts after "
            "them\n(its total is {}, ours {}). Suspect its unmake, its hash table or its bulk "
            "counting.\n",
            difference.depth, difference.their_nodes, difference.our_nodes);
    }
}

Json difference_document(const deep_perft::Difference& difference) {
    return {{"fen", difference.game.fen()},
            {"start_fen", difference.game.start_fen()},
            {"moves", moves_to(difference)},
            {"missing", difference.missing},
            {"extra", difference.extra},
            {"depth", difference.depth},
            {"our_nodes", difference.our_nodes},
            {"their_nodes", difference.their_nodes},
            {"fault", difference.fault ? Json(*difference.fault) : Json()},
            {"smaller_fen", difference.stripped ? Json(to_fen(*difference.stripped)) : Json()}};
}

}  // namespace chuhe::cli
