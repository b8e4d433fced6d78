#include "records/books/table.h"

#include <algorithm>
#include <utility>

#include "records/books/keys.h"
#include "records/books/open.h"

namespace chuhe {
namespace {

class TableBook final : public Book {
public:
    TableBook(std::vector<BookRow> rows, BookLayout layout)
        : rows_{std::move(rows)}, layout_{layout} {
        if (!std::ranges::is_sorted(rows_, {}, &BookRow::key)) {
            std::ranges::sort(rows_, {},
                              [](const BookRow& row) { return std::pair{row.key, row.move}; });
        }
    }

private:
    [[nodiscard]] std::vector<BookMove> stored_for(const Setup& setup) const override {
        std::vector<BookMove> moves;
        const auto collect = [&](std::uint64_t key, auto move_from) {
            for (const BookRow& row : std::ranges::equal_range(rows_, key, {}, &BookRow::key)) {
                moves.push_back({move_from(row.move), row.counts, row.score});
            }
        };
        if (layout_ == BookLayout::Obk) {
            collect(obk_key(setup), move_from_obk);
        } else if (layout_ == BookLayout::ElephantEye) {
            collect(elephant_eye_key(setup), move_from_elephant_eye);
        } else if (const std::optional<std::string> key = xqb_key(setup)) {
            collect(std::hash<std::string>{}(*key),
                    [&](std::uint16_t code) { return move_from_xqb(code, setup.side_to_move); });
        }
        return moves;
    }

    std::vector<BookRow> rows_;
    BookLayout layout_;
};

struct MasterMove {
    std::uint64_t key;
    std::uint16_t move;
    std::uint16_t wins;
    std::uint16_t draws;
    std::uint16_t losses;
};

/// The rows of an OBK book. docs/books.md says how they are made.
// NOLINTNEXTLINE(modernize-avoid-c-arrays): the compiler counts the rows
constexpr MasterMove kMasterMoves[] = {
#include "records/books/masters.inc"
};

}  // namespace

SharedBook book_of_rows(std::vector<BookRow> rows, BookLayout layout) {
    return std::make_shared<TableBook>(std::move(rows), layout);
}

SharedBook built_in_book() {
    std::vector<BookRow> rows;
    for (const auto& [key, move, wins, draws, losses] : kMasterMoves) {
        rows.push_back({key, move, (2 * wins) + draws, {wins, draws, losses}});
    }
    return book_of_rows(std::move(rows), BookLayout::Obk);
}

}  // namespace chuhe
