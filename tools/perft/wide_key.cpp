#include "tools/perft/wide_key.h"

namespace chuhe::deep_perft {

constexpr TwinKeys::Table TwinKeys::kWideKeys = [] {
    Table keys{};
    Random random{5};
    for (const Colour colour : kColours) {
        for (const PieceType type : kPieceTypes) {
            for (const Square square : kSquares) {
                keys[Piece{colour, type}.index()][square] = {random.next(), random.next()};
            }
        }
    }
    return keys;
}();

TwinKeys TwinKeys::of(const Position& position) {
    TwinKeys keys;
    for (const Square square : position.occupied()) {
        keys.toggle(position.at(square), square);
    }
    if (position.side_to_move() == Colour::Black) {
        keys.pass();
    }
    return keys;
}

}  // namespace chuhe::deep_perft
