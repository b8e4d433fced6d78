// What the network sees of a position. The engine and the trainer both take it from here.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/attack_map.h"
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
};

/// The inputs of one position, kept by the slots of a PieceList, so that a few vector comparisons
/// find those that differ from another position's. Only those rows are added to the accumulator.
class Inputs {
public:
    /// Of an empty board.
    Inputs() = default;
    Inputs(const Position& position, bool with_relations);

    /// For a network without relations, and for one with them.
    void read(const PieceList& pieces) {
        pieces_ = pieces;
        has_relations_ = false;
    }
    void read(const Position& position, const AttackMap& map);

    [[nodiscard]] const PieceList& pieces() const { return pieces_; }
    [[nodiscard]] Generals generals() const {
        return {pieces_[PieceList::first_slot(Colour::Red, PieceType::General)],
                pieces_[PieceList::first_slot(Colour::Black, PieceType::General)]};
    }

    /// Both were read with relations, or both without. The change is smallest if this one's list of
    /// pieces has followed from `before`'s.
    [[nodiscard]] InputChange since(const Inputs& before) const;
    /// The change from an empty board.
    [[nodiscard]] InputChange all() const { return since({}); }

private:
    /// By aspect and slot.
    using States = std::array<std::uint8_t, 2 * PieceList::kSlots>;

    PieceList pieces_;
    alignas(32) States states_{};
    bool has_relations_ = false;
};

}  // namespace chuhe
