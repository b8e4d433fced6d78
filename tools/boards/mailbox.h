// The move generator that all mailbox layouts share.
#pragma once

#include <cstddef>
#include <cstdint>

#include "tools/boards/directions.h"
#include "tools/boards/mailbox_state.h"

namespace chuhe::boards {

/// See layouts.h for what a `Layout` provides.
template <class Layout>
class Mailbox : public MailboxState<typename Layout::Shape> {
    using State = MailboxState<typename Layout::Shape>;

public:
    using State::State;

    template <Colour Us>
    [[nodiscard]] CellMoveList moves() {
        return list<Us, Wanted::All>();
    }
    template <Colour Us>
    [[nodiscard]] CellMoveList captures() {
        return list<Us, Wanted::Captures>();
    }
    template <Colour Us>
    [[nodiscard]] [[gnu::noinline, gnu::flatten]] int count() {
        return add_legal<Us, Wanted::All>(CellMoveCounter{}).count;
    }

    [[nodiscard]] static std::size_t table_bytes() {
        return Layout::kTableBytes + State::view_bytes();
    }

private:
    enum class Wanted : std::uint8_t { All, Captures };

    template <Colour Us, Wanted Kind>
    static bool is_wanted(Occupant target) {
        return Kind == Wanted::All ? target.admits(Us) : target.belongs_to(opposite(Us));
    }

    template <Colour Us, Wanted Kind>
    [[nodiscard]] [[gnu::noinline, gnu::flatten]] CellMoveList list() {
        CellMoveList moves;
        moves.close(add_legal<Us, Kind>(moves.open()));
        return moves;
    }

    /// A sink is passed in and back by value, which keeps it in a register.
    template <Colour Us, Wanted Kind, class Sink>
    [[nodiscard]] Sink add_legal(Sink sink) {
        const Danger danger = this->template assess<Us>();
        const Squad alive = this->alive(Us);
        const Squad suspects = danger.check || danger.open_cannon ? alive : danger.at_risk;
        // Only a piece that moves along a line can go on shielding the general.
        constexpr Squad kLeapers = Occupant::squad_of(PieceType::Horse) |
                                   Occupant::squad_of(PieceType::Elephant) |
                                   Occupant::squad_of(PieceType::Advisor);
        const Squad tested = danger.check ? suspects : suspects & ~(danger.at_risk & kLeapers);

        add_general_steps<Us, Kind>(sink);
        if (tested != 0) {
            CellMoveList possible;
            possible.close(add_possible<Us, Kind>(possible.open(), tested));
            for (const CellMove move : possible) {
                sink.add_if(this->template is_safe<Us>(move, danger), move.from(), move.to());
            }
        }
        return add_possible<Us, Kind>(sink, alive & ~suspects);
    }

    template <Colour Us, Wanted Kind, class Sink>
    void add_general_steps(Sink& sink) {
        this->template without_general<Us>([&](Cell from) {
            Layout::template for_each_leap<Us, PieceType::General>(from, [&](Cell to, Cell) {
                if (is_wanted<Us, Kind>(this->cells()[to])) {
                    sink.add_if(!this->template is_attacked<Us>(to), from, to);
                }
            });
        });
    }

    /// The moves of `movers` other than the general, with no regard for its safety.
    template <Colour Us, Wanted Kind, class Sink>
    [[nodiscard]] [[gnu::noinline, gnu::flatten]] Sink add_possible(Sink sink, Squad movers) const {
        add_type<Us, Kind, PieceType::Chariot>(sink, movers);
        add_type<Us, Kind, PieceType::Cannon>(sink, movers);
        add_type<Us, Kind, PieceType::Horse>(sink, movers);
        add_type<Us, Kind, PieceType::Elephant>(sink, movers);
        add_type<Us, Kind, PieceType::Advisor>(sink, movers);
        add_type<Us, Kind, PieceType::Soldier>(sink, movers);
        return sink;
    }

    template <Colour Us, Wanted Kind, PieceType Type, class Sink>
    void add_type(Sink& sink, Squad movers) const {
        for (movers &= Occupant::squad_of(Type); movers != 0; movers = without_lowest_bit(movers)) {
            const Cell from = this->place_of(Occupant::member(Us, lowest_bit(movers)));
            if constexpr (Type == PieceType::Chariot || Type == PieceType::Cannon) {
                for_each_direction<directions_of({Us, Type})>([&](auto index) {
                    add_slides<Us, Kind, Type>(sink, typename Layout::template Ray<index>{from});
                });
            } else {
                Layout::template for_each_leap<Us, Type>(from, [&](Cell to, Cell blocker) {
                    if (!can_be_blocked(Type) || this->cells()[blocker].empty()) {
                        sink.add_if(is_wanted<Us, Kind>(this->cells()[to]), from, to);
                    }
                });
            }
        }
    }

    template <Colour Us, Wanted Kind, PieceType Type, class Sink, class Ray>
    void add_slides(Sink& sink, Ray ray) const {
        const Cell from = ray.cell;
        Occupant met = ray.advance(this->cells());
        for (; met.empty(); met = ray.advance(this->cells())) {
            if constexpr (Kind == Wanted::All) {
                sink.add_if(true, from, ray.cell);
            }
        }
        if (Type == PieceType::Cannon && met != Occupant::border()) {
            do {
                met = ray.advance(this->cells());
            } while (met.empty());
        }
        sink.add_if(met.admits(Us), from, ray.cell);
    }
};

}  // namespace chuhe::boards
