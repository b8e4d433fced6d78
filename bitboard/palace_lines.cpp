#include "bitboard/palace_lines.h"

#include "bitboard/placement.h"

namespace chuhe {
namespace {

constexpr PalaceLines lines_through(Square point) {
    PalaceLines lines;
    for (const Square other : kSquares) {
        const int files = other.file() - point.file();
        const int ranks = other.rank() - point.rank();
        if (other == point) {
            continue;
        }
        TwinSet& side = files + ranks > 0 ? lines.above : lines.below;
        if (ranks == 0) {
            side.insert_by_rank(other);
        } else if (files == 0) {
            side.insert_by_file(other);
        }
        // A horse's leg is diagonally next to the point.
        const int distance = (files * files) + (ranks * ranks);
        if (files == 0 || ranks == 0 || distance == 2 || distance == 5) {
            lines.surroundings.insert_by_rank(other);
        }
    }
    return lines;
}

}  // namespace

constexpr BySquare<PalaceLines> kPalaceLines = [] {
    BySquare<PalaceLines> lines;
    for (const Square point : kSquares) {
        if (can_stand_on({point.half(), PieceType::General}, point)) {
            lines[point] = lines_through(point);
        }
    }
    return lines;
}();

}  // namespace chuhe
