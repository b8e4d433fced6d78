// What all mailbox boards are made of: an array of cells, and what stands in each.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/bits.h"
#include "bitboard/move.h"

namespace chuhe::boards {

/// An index into a board's array. Adding an offset to it takes a step.
using Cell = std::ptrdiff_t;

/// A cell in one byte. It is an enum because a store through a plain byte may alias anything.
enum class PackedCell : std::uint8_t {};

[[nodiscard]] constexpr PackedCell pack(Cell cell) {
    return static_cast<PackedCell>(cell);
}
[[nodiscard]] constexpr Cell unpack(PackedCell cell) {
    return static_cast<Cell>(cell);
}

template <class T, std::size_t Cells>
class CellArray {
public:
    constexpr CellArray() = default;
    constexpr explicit CellArray(T value) { items_.fill(value); }

    [[nodiscard]] constexpr T& operator[](Cell cell) {
        return items_[static_cast<std::size_t>(cell)];
    }
    [[nodiscard]] constexpr const T& operator[](Cell cell) const {
        return items_[static_cast<std::size_t>(cell)];
    }

private:
    std::array<T, Cells> items_{};
};

/// Some of one side's pieces, a bit for each.
using Squad = Word;

/// What a cell holds: nothing, the border, or one particular piece.
///
/// The byte has a bit for each colour, three for the type, and three that tell pieces of one type
/// apart. The border has both colours, so one test refuses it along with the mover's own pieces.
class Occupant {
public:
    /// Every index() is below this, and every kind() below that.
    static constexpr std::size_t kIndices = std::size_t{3} * 64;
    static constexpr std::size_t kKinds = kIndices / 8;

    constexpr Occupant() = default;
    constexpr Occupant(Colour colour, PieceType type, std::size_t number = 0)
        : code_{static_cast<Code>(flag_of(colour) + (index_of(type) * 8) + number)} {}

    [[nodiscard]] static constexpr Occupant border() {
        Occupant border;
        border.code_ = static_cast<Code>(kBothFlags);
        return border;
    }
    /// The piece that is bit `bit` of a squad.
    [[nodiscard]] static constexpr Occupant member(Colour colour, unsigned bit) {
        return {colour, PieceType::None, bit};
    }
    [[nodiscard]] static constexpr Squad squad_of(PieceType type) {
        return Squad{0xFF} << (index_of(type) * 8);
    }

    /// These two are not for the border.
    [[nodiscard]] constexpr std::size_t index() const { return static_cast<std::size_t>(code_); }
    /// The colour and the type together.
    [[nodiscard]] constexpr std::size_t kind() const { return index() / 8; }
    [[nodiscard]] constexpr Piece piece() const {
        return {static_cast<Colour>(index() / 128), static_cast<PieceType>(kind() % 8)};
    }
    [[nodiscard]] constexpr Squad squad() const { return Squad{1} << (index() % 64); }

    [[nodiscard]] constexpr bool empty() const { return index() == 0; }
    [[nodiscard]] constexpr bool belongs_to(Colour colour) const {
        return (index() & kBothFlags) == flag_of(colour);
    }
    /// Whether a piece of `colour` may end its move here.
    [[nodiscard]] constexpr bool admits(Colour colour) const {
        return (index() & flag_of(colour)) == 0;
    }

    constexpr bool operator==(const Occupant&) const = default;

private:
    static constexpr std::size_t kBothFlags = 64 | 128;
    static constexpr std::size_t flag_of(Colour colour) { return colour == Colour::Red ? 64 : 128; }

    enum class Code : std::uint8_t {};
    Code code_{};
};

class CellMove {
public:
    /// Trivial, so that a move list costs nothing to create.
    CellMove() = default;
    constexpr CellMove(Cell from, Cell to) : code_{static_cast<std::uint16_t>((from << 8) + to)} {}

    [[nodiscard]] constexpr Cell from() const { return code_ >> 8; }
    [[nodiscard]] constexpr Cell to() const { return code_ & 0xFF; }

private:
    std::uint16_t code_;
};

class CellMoveList {
public:
    /// Takes moves at the end of a list. It writes every move, and keeps those that are wanted by
    /// stepping past them, which saves a branch that is hard to predict.
    struct Writer {
        CellMove* next;

        void add_if(bool wanted, Cell from, Cell to) {
            *next = {from, to};
            next += static_cast<std::ptrdiff_t>(wanted);
        }
    };

    [[nodiscard]] Writer open() { return {moves_.data()}; }
    void close(Writer writer) { size_ = static_cast<std::size_t>(writer.next - moves_.data()); }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] const CellMove* begin() const { return moves_.data(); }
    [[nodiscard]] const CellMove* end() const { return moves_.data() + size_; }
    [[nodiscard]] CellMove operator[](std::size_t index) const { return moves_[index]; }

private:
    std::size_t size_ = 0;
    std::array<CellMove, MoveList::kCapacity + 1> moves_;
};

/// Takes moves as a Writer does, and only counts them.
struct CellMoveCounter {
    int count = 0;

    void add_if(bool wanted, Cell /*from*/, Cell /*to*/) { count += static_cast<int>(wanted); }
};

/// Where the 90 points lie in an array of `Cells`: a0 at `Origin`, and ranks `Stride` apart.
template <Cell Stride, Cell Origin, std::size_t Cells>
struct Grid {
    template <class T>
    using ByCell = CellArray<T, Cells>;

    /// So that a layout, which derives from its grid, can name it.
    using Shape = Grid;

    static constexpr Cell kStride = Stride;
    /// A cell off the board, which always holds the border. Captured pieces are said to be here.
    static constexpr Cell kNowhere = Cells - 1;

    [[nodiscard]] static constexpr Cell offset(int files, int ranks) {
        return (ranks * Stride) + files;
    }
    [[nodiscard]] static constexpr Cell cell_of(Square square) {
        return Origin + offset(square.file(), square.rank());
    }

    /// The table that holds `value_of(square)` for each point, and `outside` elsewhere.
    template <class T, class ValueOf>
    [[nodiscard]] static constexpr ByCell<T> tabulate(ValueOf value_of, T outside = {}) {
        ByCell<T> table{outside};
        for (const Square square : kSquares) {
            table[cell_of(square)] = value_of(square);
        }
        return table;
    }
};

}  // namespace chuhe::boards
