// Every format of book is a table with a row for each move of a position. They differ in how they
// name the two, and in how the rows are stored.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/book.h"

namespace chuhe {

struct BookRow {
    std::uint64_t key = 0;
    std::uint16_t move = 0;
    std::int32_t score = 0;
    GameCounts counts{};
};

/// Whose keys and codes of moves the rows have. PFBook has those of OBK.
enum class BookLayout : std::uint8_t { Obk, Xqb, ElephantEye };

/// A book that holds these rows, which may come in any order.
[[nodiscard]] SharedBook book_of_rows(std::vector<BookRow> rows, BookLayout layout);

}  // namespace chuhe
