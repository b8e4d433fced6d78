// The pieces of a mailbox board, and the safety of its generals. Nothing here meets an edge, for it
// only ever walks from one piece toward another, so all layouts share it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/position.h"
#include "tools/boards/cells.h"

namespace chuhe::boards {

/// What the enemy does to one side's general.
struct Danger {
    /// Pieces that shield the general, and a checking cannon's screen.
    Squad at_risk = 0;
    /// One of the checking pieces, if `check`.
    Cell checker = 0;
    bool check = false;
    /// A cannon faces the general, and any piece that steps between them would be its screen.
    bool open_cannon = false;
};

template <class G>
class MailboxState {
    template <class T>
    using ByCell = typename G::template ByCell<T>;

public:
    using Move = CellMove;
    struct Undo {
        Key key;
        Cell from;
        Cell to;
        Occupant mover;
        Occupant captured;
    };

    explicit MailboxState(const Position& position) : key_{position.key()} {
        places_.fill(pack(G::kNowhere));
        for (const Colour colour : kColours) {
            for (const PieceType type : kPieceTypes) {
                std::size_t number = 0;
                for (const Square square : position.pieces(colour, type)) {
                    const Occupant piece{colour, type, number++};
                    put(piece, G::cell_of(square));
                    alive_[index_of(colour)] |= piece.squad();
                }
            }
        }
    }

    template <Colour Us>
    [[gnu::always_inline]] Undo make(CellMove move) {
        const Undo undo{.key = key_,
                        .from = move.from(),
                        .to = move.to(),
                        .mover = cells_[move.from()],
                        .captured = cells_[move.to()]};
        cells_[move.from()] = {};
        put(undo.mover, move.to());
        const ByCell<Key>& mover_keys = kKeys[undo.mover.kind()];
        key_ ^= kBlackToMoveKey ^ mover_keys[move.from()] ^ mover_keys[move.to()];
        if (!undo.captured.empty()) {
            places_[undo.captured.index()] = pack(G::kNowhere);
            alive_[index_of(opposite(Us))] ^= undo.captured.squad();
            key_ ^= kKeys[undo.captured.kind()][move.to()];
        }
        return undo;
    }

    template <Colour Us>
    [[gnu::always_inline]] void unmake(const Undo& undo) {
        key_ = undo.key;
        put(undo.mover, undo.from);
        cells_[undo.to] = undo.captured;
        if (!undo.captured.empty()) {
            places_[undo.captured.index()] = pack(undo.to);
            alive_[index_of(opposite(Us))] ^= undo.captured.squad();
        }
    }

    template <Colour Us>
    [[nodiscard]] bool in_check() const {
        return is_attacked<Us>(general<Us>());
    }

    [[nodiscard]] Key key() const { return key_; }
    [[nodiscard]] Change describe(CellMove move) const {
        return {.move = {kSquareOf[move.from()], kSquareOf[move.to()]},
                .mover = cells_[move.from()].piece(),
                .captured = cells_[move.to()].piece()};
    }

protected:
    [[nodiscard]] const ByCell<Occupant>& cells() const { return cells_; }
    [[nodiscard]] Squad alive(Colour colour) const { return alive_[index_of(colour)]; }
    [[nodiscard]] Cell place_of(Occupant piece) const { return unpack(places_[piece.index()]); }
    template <Colour Us>
    [[nodiscard]] Cell general() const {
        return place_of({Us, PieceType::General});
    }

    /// Looks from the general at each enemy piece that could matter.
    template <Colour Us>
    [[nodiscard]] [[gnu::always_inline]] Danger assess() const {
        const Cell point = general<Us>();
        const View& view = view_from(point);
        Danger danger;
        const auto checked_from = [&](Cell cell) {
            danger.check = true;
            danger.checker = cell;
        };
        const auto shields = [&](Cell cell) {
            danger.at_risk |= cells_[cell].belongs_to(Us) ? cells_[cell].squad() : 0;
        };
        for_each_aligned_slider<Us>(view, [&](Cell slider, Cell step, bool cannon) {
            const Cell first = next_piece(point, step);
            if (first == slider) {
                if (cannon) {
                    danger.open_cannon = true;
                } else {
                    checked_from(slider);
                }
            } else if (const Cell second = next_piece(first, step); second == slider) {
                shields(first);
                if (cannon) {
                    checked_from(slider);
                }
            } else if (cannon && next_piece(second, step) == slider) {
                shields(first);
                shields(second);
            }
        });
        for_each_near_horse<Us>(view, [&](Cell horse, Cell leg) {
            if (cells_[leg].empty()) {
                checked_from(horse);
            }
            shields(leg);
        });
        for_each_adjacent_soldier<Us>(point, checked_from);
        return danger;
    }

    /// For a move of any piece but the general. Few moves get as far as being tried on the board.
    template <Colour Us>
    [[nodiscard]] bool is_safe(CellMove move, const Danger& danger) {
        const View& view = view_from(general<Us>());
        const Approach target = view[move.to()];
        const auto in_line_with = [&](Cell cell) {
            return target.step != 0 && target.step == view[cell].step;
        };
        const bool at_risk = (danger.at_risk & cells_[move.from()].squad()) != 0;
        if (danger.check) {
            return (at_risk || move.to() == danger.checker || in_line_with(danger.checker) ||
                    pack(move.to()) == view[danger.checker].leg) &&
                   survives<Us>(move);
        }
        if (at_risk) {
            // A slide along the general's line keeps the order of the pieces on it.
            return in_line_with(move.from())
                       ? cells_[move.to()].empty() || survives<Us>(move)
                       : target.leg == pack(move.from()) && survives<Us>(move);
        }
        return target.step == 0 || survives<Us>(move);
    }

    /// Runs `action` with the general off the board, so that it does not shield its own retreat.
    template <Colour Us, class Action>
    [[gnu::always_inline]] void without_general(Action action) {
        const Cell point = general<Us>();
        cells_[point] = {};
        action(point);
        cells_[point] = {Us, PieceType::General};
    }

    /// For a point in the palace of `Us`. A piece on the point itself is no attacker.
    template <Colour Us>
    [[nodiscard]] [[gnu::noinline, gnu::flatten]] bool is_attacked(Cell point) const {
        const View& view = view_from(point);
        bool attacked = false;
        for_each_aligned_slider<Us>(view, [&](Cell slider, Cell step, bool cannon) {
            const Cell first = next_piece(point, step);
            attacked |=
                cannon ? first != slider && next_piece(first, step) == slider : first == slider;
        });
        for_each_near_horse<Us>(view,
                                [&](Cell /*horse*/, Cell leg) { attacked |= cells_[leg].empty(); });
        for_each_adjacent_soldier<Us>(point, [&](Cell /*soldier*/) { attacked = true; });
        return attacked;
    }

    [[nodiscard]] static constexpr std::size_t view_bytes() {
        return sizeof kViews + sizeof kViewIndex;
    }

private:
    /// How a cell lies to a palace point.
    struct Approach {
        /// The offset that leads from the point toward the cell, or 0 if no line joins them.
        std::int8_t step;
        /// The leg of a horse that would attack from the cell, or kNowhere.
        PackedCell leg;
    };
    using View = ByCell<Approach>;

    static constexpr Approach approach_of(Square point, Square other) {
        const int files = other.file() - point.file();
        const int ranks = other.rank() - point.rank();
        const auto sign = [](int number) { return int{number > 0} - int{number < 0}; };
        const bool leaps = (files * files) + (ranks * ranks) == 5;
        const Cell toward = G::offset(sign(files), sign(ranks));
        return {.step = static_cast<std::int8_t>(files == 0 || ranks == 0 ? toward : 0),
                .leg = pack(leaps ? G::cell_of(point) + toward : G::kNowhere)};
    }
    /// From 0 to 17, for a point in either palace.
    static constexpr std::uint8_t palace_index(Square point) {
        return static_cast<std::uint8_t>((point.half() == Colour::Red ? 0 : 9) +
                                         (3 * point.rank_for(point.half())) + (point.file() % 3));
    }

    static constexpr auto kViewIndex = G::template tabulate<std::uint8_t>(palace_index);
    static constexpr auto kViews = [] {
        std::array<View, 18> views{};
        for (const Square point : kSquares) {
            if (can_stand_on({point.half(), PieceType::General}, point)) {
                views[palace_index(point)] = G::template tabulate<Approach>(
                    [point](Square other) { return approach_of(point, other); },
                    {.step = 0, .leg = pack(G::kNowhere)});
            }
        }
        return views;
    }();
    static constexpr auto kKeys = [] {
        std::array<ByCell<Key>, Occupant::kKinds> keys{};
        for (const Colour colour : kColours) {
            for (const PieceType type : kPieceTypes) {
                keys[Occupant{colour, type}.kind()] = G::template tabulate<Key>(
                    [&](Square square) { return key_of({colour, type}, square); });
            }
        }
        return keys;
    }();
    static constexpr auto kSquareOf =
        G::template tabulate<Square>([](Square square) { return square; });
    static constexpr auto kEmptyBoard =
        G::template tabulate<Occupant>([](Square) { return Occupant{}; }, Occupant::border());

    static const View& view_from(Cell point) { return kViews[kViewIndex[point]]; }

    void put(Occupant piece, Cell cell) {
        cells_[cell] = piece;
        places_[piece.index()] = pack(cell);
    }

    /// There must be one in that direction.
    [[nodiscard]] Cell next_piece(Cell from, Cell step) const {
        Cell cell = from + step;
        while (cells_[cell].empty()) {
            cell += step;
        }
        return cell;
    }

    /// Calls `visit(cell, step, is_cannon)`. The other general counts as a chariot.
    template <Colour Us, class Visit>
    [[gnu::always_inline]] void for_each_aligned_slider(const View& view, Visit visit) const {
        const auto consider = [&](PieceType type, std::size_t number) {
            const Cell cell = place_of({opposite(Us), type, number});
            if (view[cell].step != 0) {
                visit(cell, Cell{view[cell].step}, type == PieceType::Cannon);
            }
        };
        consider(PieceType::General, 0);
        consider(PieceType::Chariot, 0);
        consider(PieceType::Chariot, 1);
        consider(PieceType::Cannon, 0);
        consider(PieceType::Cannon, 1);
    }

    /// Calls `visit(cell, leg)`.
    template <Colour Us, class Visit>
    [[gnu::always_inline]] void for_each_near_horse(const View& view, Visit visit) const {
        const auto consider = [&](std::size_t number) {
            const Cell cell = place_of({opposite(Us), PieceType::Horse, number});
            if (view[cell].leg != pack(G::kNowhere)) {
                visit(cell, unpack(view[cell].leg));
            }
        };
        consider(0);
        consider(1);
    }

    template <Colour Us, class Visit>
    [[gnu::always_inline]] void for_each_adjacent_soldier(Cell point, Visit visit) const {
        const auto consider = [&](Cell cell) {
            if (cells_[cell].kind() == Occupant{opposite(Us), PieceType::Soldier}.kind()) {
                visit(cell);
            }
        };
        consider(point + (Us == Colour::Red ? G::kStride : -G::kStride));
        consider(point - 1);
        consider(point + 1);
    }

    /// The exact test. It changes no more of the board than is_attacked() reads.
    template <Colour Us>
    [[nodiscard]] bool survives(CellMove move) {
        const Occupant mover = cells_[move.from()];
        const Occupant captured = cells_[move.to()];
        cells_[move.from()] = {};
        cells_[move.to()] = mover;
        places_[captured.index()] = pack(G::kNowhere);
        const bool safe = !in_check<Us>();
        put(captured, move.to());
        cells_[move.from()] = mover;
        return safe;
    }

    ByCell<Occupant> cells_ = kEmptyBoard;
    /// The piece list. The entry for an empty cell is written freely, and never read.
    std::array<PackedCell, Occupant::kIndices> places_{};
    std::array<Squad, 2> alive_{};
    Key key_;
};

}  // namespace chuhe::boards
