// Command lines for matches that take next to no time.
#pragma once

#include <string>

#include "bitboard/movegen.h"
#include "tests/tools/cli/program.h"

namespace chuhe::test {

inline Arguments mock_engine(const std::string& more) {
    return {"--engine", "cmd=\"" CHUHE_MOCK_ENGINE "\" " + more};
}

inline Arguments short_match(const std::string& games = "21") {
    return Arguments{"match", "--engine", "option.Hash=1", "--nodes", "100", "--games", games} +
           Arguments{"--maxmoves", "12", "--random-plies", "2", "--json"} + mock_engine("");
}

/// A book of the first so many openings of two plies, which costs no search.
inline std::string two_ply_book(std::size_t lines) {
    std::string book;
    for (const Move first : legal_moves(Position::start())) {
        Position position = Position::start();
        position.make(first);
        for (const Move second : legal_moves(position)) {
            if (lines > 0) {
                book += first.text() + ' ' + second.text() + '\n';
                --lines;
            }
        }
    }
    return book;
}

}  // namespace chuhe::test
