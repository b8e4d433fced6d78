// Chariot and cannon moves as chess programs find a rook's: the pieces that could block are packed
// into an index, and one large table holds the answer for every index.
#pragma once

#include <array>
#include <cstddef>

#include "bitboard/generator.h"

namespace chuhe::boards {

/// What is seen from one point. Whether an edge point is occupied changes neither set.
struct alignas(32) Sight {
    /// The open points and the first piece each way.
    Bitboard direct;
    /// The same again, beyond that piece.
    Bitboard screened;

    bool operator==(const Sight&) const = default;
};

/// Packs the blockers on one side of the river with the PEXT instruction.
struct PextIndex {
    Word mask = 0;
    unsigned bits = 0;

    [[nodiscard]] static PextIndex find(Square from, Colour half);
    [[nodiscard]] std::size_t operator()(Word occupied) const {
        return extract_bits(occupied, mask);
    }
};

/// Packs them by a multiplication that happens to carry them to the top of the word.
struct MagicIndex {
    Word mask = 0;
    Word magic = 0;
    unsigned bits = 0;
    unsigned shift = 0;

    /// Tries seeded random numbers until one works.
    [[nodiscard]] static MagicIndex find(Square from, Colour half);
    [[nodiscard]] std::size_t operator()(Word occupied) const {
        return ((occupied & mask) * magic) >> shift;
    }
};

/// Takes the place of LineSliders in the generator.
template <class Index>
class TableSliders {
public:
    /// Builds the table on the first call, which must come before any targets().
    static void prepare();
    [[nodiscard]] static std::size_t table_bytes();

    template <Colour Us, MoveKind Kind, PieceType Type>
    [[nodiscard]] [[gnu::always_inline]] static Bitboard targets(const Position& position,
                                                                 Square from) {
        const Bitboard occupied = position.occupied();
        const Lookup& lookup = lookups[from.index()];
        const Sight& sight = lookup.sights[lookup.index_of(occupied)];
        if constexpr (Type == PieceType::Chariot) {
            return sight.direct & wanted_targets<Us, Kind>(position);
        } else {
            const Bitboard quiets = sight.direct.without(occupied);
            const Bitboard captures = sight.screened & position.pieces(opposite(Us));
            return (Kind == MoveKind::Captures ? Bitboard{} : quiets) |
                   (Kind == MoveKind::Quiets ? Bitboard{} : captures);
        }
    }

private:
    struct Lookup {
        Index red;
        Index black;
        const Sight* sights = nullptr;

        [[nodiscard]] std::size_t size() const { return std::size_t{1} << (red.bits + black.bits); }
        [[nodiscard]] std::size_t index_of(Bitboard occupied) const {
            return red(occupied.half(Colour::Red)) |
                   (black(occupied.half(Colour::Black)) << red.bits);
        }
    };

    static inline constinit std::array<Lookup, Square::kIndices> lookups{};
};

}  // namespace chuhe::boards
