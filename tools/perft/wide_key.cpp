#include "tools/perft/wide_key.h"

#include <array>

#include "support/random.h"

namespace chuhe::deep_perft {
namespace {

constexpr WideKey kBlackToMove{.place = Random{3}.next(), .check = Random{4}.next()};
constexpr auto kWideKeys = [] {
    std::array<BySquare<WideKey>, Piece::kIndices> keys{};
    Random random{5};
    for (BySquare<WideKey>& of_piece : keys) {
        for (const Square square : kSquares) {
            of_piece[square] = {random.next(), random.next()};
        }
    }
    return keys;
}();

WideKey operator^(WideKey a, WideKey b) {
    return {.place = a.place ^ b.place, .check = a.check ^ b.check};
}

}  // namespace

WideKey WideKey::of(const Position& position) {
    WideKey straight = position.side_to_move() == Colour::Black ? kBlackToMove : WideKey{};
    WideKey mirrored = straight;
    for (const Square square : position.occupied()) {
        const BySquare<WideKey>& of_piece = kWideKeys[position.at(square).index()];
        straight = straight ^ of_piece[square];
        mirrored = mirrored ^ of_piece[square.mirrored()];
    }
    return straight.place <= mirrored.place ? straight : mirrored;
}

}  // namespace chuhe::deep_perft
