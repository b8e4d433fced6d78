#include <algorithm>

#include "records/books/keys.h"
#include "records/books/open.h"

namespace chuhe {
namespace {

struct MasterMove {
    std::uint64_t key;
    std::uint16_t move;
    std::uint16_t wins;
    std::uint16_t draws;
    std::uint16_t losses;
};

/// The rows of an OBK book, in the order of their keys. docs/books.md says how they are made.
// NOLINTNEXTLINE(modernize-avoid-c-arrays): the compiler counts the rows
constexpr MasterMove kMasterMoves[] = {
#include "records/books/masters.inc"
};

class BuiltInBook final : public Book {
    [[nodiscard]] std::vector<BookMove> stored_for(const Setup& setup) const override {
        std::vector<BookMove> moves;
        const auto [first, last] =
            std::ranges::equal_range(kMasterMoves, obk_key(setup), {}, &MasterMove::key);
        std::transform(first, last, std::back_inserter(moves), [](const MasterMove& row) {
            const GameCounts counts{row.wins, row.draws, row.losses};
            return BookMove{move_from_obk(row.move), counts,
                            static_cast<std::int64_t>(counts.half_points())};
        });
        return moves;
    }
};

}  // namespace

SharedBook built_in_book() {
    return std::make_shared<BuiltInBook>();
}

}  // namespace chuhe
