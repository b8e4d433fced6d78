// Lists with one position a line, in any encoding:
//
//     # A comment. Lines above the first position that are neither FEN nor moves are a title.
//     3k5/9/9/9/9/9/9/9/4R4/4K4 w - - 0 1 ;D1 19 ;D2 25
//     3k5/9/9/9/9/9/9/9/4R4/4K4 w - - bm e1d1; id "mate";
//     position fen 3k5/9/9/9/9/9/9/9/4R4/4K4 w moves e1e2 d9d8
//     1. 炮二平五 马8进7
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <istream>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game.h"

namespace chuhe {

/// An EPD operation, such as `D1 44`. The value is trimmed, and has lost its quotes if it had any.
struct Operation {
    std::string name;
    std::string value;

    bool operator==(const Operation&) const = default;
};

struct ListedPosition {
    /// The position is `game.position()`, after any moves on the line.
    Game game{};
    /// From 1.
    std::size_t line = 0;
    /// What stands before the FEN.
    std::string title{};
    /// What follows the position, cut at semicolons. A title there comes out as an operation too.
    std::vector<Operation> operations{};
    Result result = Result::Ongoing;
};

/// Returns false to stop.
using PositionVisitor = std::function<bool(const ListedPosition&)>;
/// Sees text that may hold more than the reader takes from it: a title, a remark after a semicolon,
/// or a line up to the end of its FEN. It may throw InputError to refuse the line.
using DecorationCheck = std::function<void(std::string_view)>;

/// Visits every position of the list, one at a time: at least one. Throws InputError with `name`,
/// the line and the cause.
void visit_positions(std::istream& input, std::string_view name, const PositionVisitor& visit,
                     const DecorationCheck& check = {});

/// The same, all at once.
[[nodiscard]] std::vector<ListedPosition> read_positions(std::istream& input,
                                                         std::string_view name);
[[nodiscard]] std::vector<ListedPosition> read_positions(const std::filesystem::path& path);

}  // namespace chuhe
