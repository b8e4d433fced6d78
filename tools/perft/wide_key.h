#pragma once

#include <array>

#include "bitboard/position.h"
#include "support/random.h"

namespace chuhe::deep_perft {

/// Two independent hashes of one position.
struct WideKey {
    /// Picks a bucket of the table.
    Key place = 0;
    /// Is kept there whole.
    Key check = 0;

    constexpr void operator^=(WideKey other) {
        place ^= other.place;
        check ^= other.check;
    }
    bool operator==(const WideKey&) const = default;
};

/// The keys of a position and of its mirror image. The two have the same counts, so they share an
/// entry, under the lesser key.
class alignas(32) TwinKeys {
public:
    constexpr TwinKeys() = default;
    [[nodiscard]] static TwinKeys of(const Position& position);

    /// `move` is yet to be made in `position`, whose keys these are.
    [[nodiscard]] TwinKeys after(const Position& position, Move move) const {
        TwinKeys keys = *this;
        keys.toggle(position.at(move.from()), move.from());
        keys.toggle(position.at(move.from()), move.to());
        keys.toggle(position.at(move.to()), move.to());
        keys.pass();
        return keys;
    }

    [[nodiscard]] WideKey shared() const {
        return straight_.place <= mirrored_.place ? straight_ : mirrored_;
    }

    bool operator==(const TwinKeys&) const = default;

private:
    using Table = std::array<BySquare<WideKey>, Piece::kIndices>;
    /// Zero for no piece.
    static const Table kWideKeys;
    static constexpr WideKey kTurn{.place = Random{3}.next(), .check = Random{4}.next()};

    void toggle(Piece piece, Square square) {
        straight_ ^= kWideKeys[piece.index()][square];
        mirrored_ ^= kWideKeys[piece.index()][square.mirrored()];
    }
    void pass() {
        straight_ ^= kTurn;
        mirrored_ ^= kTurn;
    }

    WideKey straight_;
    WideKey mirrored_;
};

}  // namespace chuhe::deep_perft
