#pragma once

namespace chuhe {

/// What one move cannot tell about itself, but a whole game can.
struct Conventions {
    /// Red's back rank: 0 in ICCS and WinBoard, 1 in PyChess and Fairy-Stockfish.
    int first_rank = 0;
    bool algebraic = false;
    /// Algebraic in which soldiers have a letter too, as in PyChess, so no move starts with a file.
    bool soldier_letter = false;
    /// WXF with `=` for sideways, as from Fairy-Stockfish, which numbers soldiers its own way.
    bool equals_sign = false;
    /// Vietnamese and not WXF. They share letters and signs, with other meanings.
    bool vietnamese = false;
};

}  // namespace chuhe
