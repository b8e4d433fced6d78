// The production position and generator, with three ways of finding chariot and cannon moves.
#include "bitboard/move_writer.h"
#include "bitboard/movegen.h"
#include "tools/boards/entry.h"
#include "tools/boards/slider_tables.h"

namespace chuhe::boards {
namespace {

/// The very functions that the engine's search calls.
class ProductionBoard {
public:
    using Move = chuhe::Move;
    struct Undo {
        Key key;
        Change change;
    };

    explicit ProductionBoard(const Position& position) : position_{position} {}

    template <Colour Us>
    [[nodiscard]] MoveList moves() const {
        return legal_moves(position_);
    }
    template <Colour Us>
    [[nodiscard]] MoveList captures() const {
        return legal_captures(position_);
    }
    template <Colour Us>
    [[nodiscard]] int count() const {
        return count_legal_moves(position_);
    }
    template <Colour Us>
    [[nodiscard]] bool in_check() const {
        return chuhe::in_check(position_);
    }

    template <Colour Us>
    [[gnu::always_inline]] Undo make(Move move) {
        return {.key = position_.key(), .change = position_.make(move)};
    }
    template <Colour Us>
    [[gnu::always_inline]] void unmake(const Undo& undo) {
        position_.unmake(undo.change, undo.key);
    }

    [[nodiscard]] Key key() const { return position_.key(); }
    [[nodiscard]] Change describe(Move move) const {
        return {
            .move = move, .mover = position_.at(move.from()), .captured = position_.at(move.to())};
    }

    [[nodiscard]] static std::size_t table_bytes() {
        return sizeof kReach + sizeof kHomePoints + sizeof kHorseLeaps + sizeof kPalaceLines +
               sizeof(BySquare<TwinSet>) + MoveWriter::table_bytes();
    }

protected:
    [[nodiscard]] const Position& position() const { return position_; }

private:
    Position position_;
};

/// The same, with another scheme in the generator.
template <class Sliders>
class TableBoard : public ProductionBoard {
public:
    explicit TableBoard(const Position& position) : ProductionBoard{position} {
        Sliders::prepare();
    }

    template <Colour Us>
    [[nodiscard]] MoveList moves() const {
        return list<Us, MoveKind::All>();
    }
    template <Colour Us>
    [[nodiscard]] MoveList captures() const {
        return list<Us, MoveKind::Captures>();
    }
    template <Colour Us>
    [[nodiscard]] int count() const {
        return Generator<Us, MoveKind::All, Sliders>::run(position(), MoveCounter{}).count;
    }

    [[nodiscard]] static std::size_t table_bytes() {
        return ProductionBoard::table_bytes() + Sliders::table_bytes();
    }

private:
    template <Colour Us, MoveKind Kind>
    [[nodiscard]] MoveList list() const {
        MoveList moves;
        moves.end_at(Generator<Us, Kind, Sliders>::run(position(), MoveWriter{moves.data()}).end());
        return moves;
    }
};

}  // namespace

std::vector<Contestant> bitboard_entries() {
    constexpr BoardKind kKind = BoardKind::Bitboard;
    return {
        enter<ProductionBoard>("production", kKind, "a look-up for each rank and file"),
        enter<TableBoard<TableSliders<PextIndex>>>("pext", kKind,
                                                   kHasHardwarePext
                                                       ? "one table, indexed by PEXT"
                                                       : "one table, indexed by PEXT in software"),
        enter<TableBoard<TableSliders<MagicIndex>>>("magic", kKind,
                                                    "one table, indexed by magic multiplication"),
    };
}

}  // namespace chuhe::boards
