// What the network sees of a position. The engine and the trainer both take it from here.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/position.h"
#include "eval/input.h"

namespace chuhe {

template <std::size_t Capacity>
class InputList {
public:
    /// Without a branch, for whether an input is wanted cannot be predicted.
    void add(Input input, bool wanted = true) {
        inputs_[size_] = input;
        size_ += std::uint32_t{wanted};
    }

    [[nodiscard]] const Input* begin() const { return inputs_.data(); }
    [[nodiscard]] const Input* end() const { return begin() + size_; }

private:
    std::uint32_t size_ = 0;
    std::array<Input, Capacity + 1> inputs_;
};

/// Some inputs, in Red's view.
struct InputSet {
    static constexpr std::size_t kMostPieces = 32;
    /// Each piece but a general has a danger, the major pieces and generals have freedom, and each
    /// side has a matchup.
    static constexpr std::size_t kMostRelations = (kMostPieces - 2) + 14 + 2;

    InputList<kMostPieces> pieces;
    InputList<kMostRelations> relations;
};

struct InputChange {
    InputSet removed;
    InputSet added;

    [[nodiscard]] static InputChange of_pieces(Change change) {
        InputChange inputs;
        inputs.removed.pieces.add(Input::of_piece(change.mover, change.move.from()));
        inputs.removed.pieces.add(Input::of_piece(change.captured, change.move.to()),
                                  static_cast<bool>(change.captured));
        inputs.added.pieces.add(Input::of_piece(change.mover, change.move.to()));
        return inputs;
    }
};

/// The inputs of one position, in a form that is quick to compare with another's. The attacks are
/// worked out afresh from the bitboards, which has few branches, and only the rows that differ are
/// added to the accumulator, which is where the time would go.
class Inputs {
public:
    /// Of an empty board.
    Inputs() = default;
    Inputs(const Position& position, bool with_relations) { read(position, with_relations); }

    void read(const Position& position, bool with_relations);

    /// `touched` holds every point whose piece may differ between the two. Both were read with
    /// relations, or both without.
    [[nodiscard]] InputChange since(const Inputs& before, Bitboard touched) const;
    /// The change from an empty board.
    [[nodiscard]] InputChange all() const { return since({}, occupied_); }

private:
    /// For the freedom of each chariot, cannon and horse, and of the general, and for the matchup.
    static constexpr std::size_t kSlotsPerSide = 8;

    struct Attacks;

    void read_relations(const Position& position);
    /// Fills the side's slots on the way.
    template <Colour Us>
    Attacks read_side(const Position& position, const TwinSet& occupied);
    [[nodiscard]] Input danger_on(Square square) const;

    BySquare<Piece> board_;
    Bitboard occupied_;
    /// Every piece's state at once: plane n holds the pieces whose state has bit n set.
    std::array<Bitboard, 4> danger_{};
    std::array<Input, 2 * kSlotsPerSide> slots_{};
    bool has_relations_ = false;
};

}  // namespace chuhe
