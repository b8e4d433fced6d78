// The one generator of legal moves. It hands sets of targets to a sink, which may list them or
// only count them. Most callers want the plain functions in movegen.h.
#pragma once

#include <concepts>
#include <cstdint>

#include "bitboard/attacks.h"
#include "bitboard/placement.h"
#include "bitboard/safety.h"

namespace chuhe {

enum class MoveKind : std::uint8_t { All, Captures, Quiets };

/// Receives moves in whichever form was cheapest to find.
template <class Sink>
concept MoveSink =
    requires(Sink sink, Square from, Bitboard targets, Cross cross, Square (*origin_of)(Square)) {
        sink.add(from, targets);
        sink.add(from, cross);
        sink.add_steps(targets, origin_of);  // several soldiers at once
    };

struct MoveCounter {
    int count = 0;

    void add(Square /*from*/, Bitboard targets) { count += targets.count(); }
    void add(Square /*from*/, Cross targets) { count += targets.count(); }
    template <class OriginOf>
    void add_steps(Bitboard targets, OriginOf /*origin_of*/) {
        count += targets.count();
    }
};

/// Calls `visit(move)` for each move.
template <std::invocable<Move> Visit>
struct MoveVisitor {
    Visit visit;

    [[gnu::always_inline]] void add(Square from, Bitboard targets) {
        for (const Square to : targets) {
            visit(Move{from, to});
        }
    }
    [[gnu::always_inline]] void add(Square from, Cross targets) {
        for (Word rest = targets.both(); rest != 0; rest = without_lowest_bit(rest)) {
            visit(Move{from, Cross::square_at(from, lowest_bit(rest))});
        }
    }
    template <class OriginOf>
    [[gnu::always_inline]] void add_steps(Bitboard targets, OriginOf origin_of) {
        for (const Square to : targets) {
            visit(Move{origin_of(to), to});
        }
    }
};

/// Passes on to `sink` the moves that end in `allowed`.
template <MoveSink Sink>
struct MaskedSink {
    Sink& sink;
    Bitboard allowed;

    void add(Square from, Bitboard targets) { sink.add(from, targets & allowed); }
    void add(Square from, Cross targets) { add(from, targets.squares(from)); }
    template <class OriginOf>
    void add_steps(Bitboard targets, OriginOf origin_of) {
        sink.add_steps(targets & allowed, origin_of);
    }
};

/// Finds chariot and cannon moves on the position's rank and file words. The generator takes this
/// as a parameter so that other schemes can be measured in its place; those return a Bitboard.
struct LineSliders {
    template <Colour Us, MoveKind Kind, PieceType Type>
    [[nodiscard]] [[gnu::always_inline]] static Cross targets(const Position& position,
                                                              Square from) {
        const auto wanted = [](Line line) {
            switch (Kind) {
                case MoveKind::Captures: return line.pieces(opposite(Us));
                case MoveKind::Quiets: return ~line.occupied();
                default: return ~line.pieces(Us);
            }
        };
        const Line rank = position.rank_through(from);
        const Line file = position.file_through(from);
        const Cross reach = slider_reach<Type>(from, rank, file);
        return {.rank = reach.rank & wanted(rank), .file = reach.file & wanted(file)};
    }
};

/// The points on which a move of this kind may end.
template <Colour Us, MoveKind Kind>
[[nodiscard]] Bitboard wanted_targets(const Position& position) {
    switch (Kind) {
        case MoveKind::Captures: return position.pieces(opposite(Us));
        case MoveKind::Quiets: return Bitboard::all().without(position.occupied());
        default: return Bitboard::all().without(position.pieces(Us));
    }
}

template <Colour Us, MoveKind Kind = MoveKind::All, class Sliders = LineSliders>
class Generator {
public:
    explicit Generator(const Position& position)
        : position_{position}, safety_{position}, wanted_{wanted_targets<Us, Kind>(position)} {}

    template <MoveSink Sink>
    [[gnu::flatten]] void run(Sink& sink) const {
        run(sink, safety_.restraints());
    }

    /// For a caller that has Safety::restraints() already.
    template <MoveSink Sink>
    [[gnu::flatten]] void run(Sink& sink, const Restraints& restraints) const {
        add_general_steps(sink);
        if (restraints.remedies.any()) [[unlikely]] {
            add_evasions(sink, restraints);
            return;
        }
        if (restraints.barred.any()) [[unlikely]] {
            MaskedSink<Sink> masked{sink, Bitboard::all().without(restraints.barred)};
            add_unrestrained(masked, restraints.at_risk);
        } else {
            add_unrestrained(sink, restraints.at_risk);
        }
        restraints.at_risk.for_each(
            [&](Square from) { add_tested(sink, from, guarding_points(from)); });
    }

private:
    static constexpr Colour kThem = opposite(Us);

    /// Where advisors and elephants go. An enemy is seldom there to be captured.
    static constexpr Word kGuardPoints = [] {
        Word points = 0;
        for (const Square square : kSquares) {
            if (can_stand_on({Colour::Red, PieceType::Advisor}, square) ||
                can_stand_on({Colour::Red, PieceType::Elephant}, square)) {
                points |= Word{1} << square.bit();
            }
        }
        return points;
    }();

    template <MoveSink Sink>
    void add_general_steps(Sink& sink) const {
        const Square from = safety_.general();
        Word safe = 0;
        (Bitboard::seen_by(Us, home_point(from).general_steps) & wanted_).for_each([&](Square to) {
            safe |= Word{safety_.allows_step(to)} << to.bit();
        });
        sink.add(from, Bitboard::seen_by(Us, safe));
    }

    /// Every possible move of the pieces other than the general and `skipped`.
    template <MoveSink Sink>
    void add_unrestrained(Sink& sink, Bitboard skipped) const {
        const auto movers = [&](PieceType type) {
            return position_.pieces(Us, type).without(skipped);
        };
        const auto at_home = [](Bitboard set) { return Bitboard::seen_by(Us, set.half(Us)); };

        for (const Square from : movers(PieceType::Chariot)) {
            sink.add(from,
                     Sliders::template targets<Us, Kind, PieceType::Chariot>(position_, from));
        }
        for (const Square from : movers(PieceType::Cannon)) {
            sink.add(from, Sliders::template targets<Us, Kind, PieceType::Cannon>(position_, from));
        }
        for (const Square from : movers(PieceType::Horse)) {
            sink.add(from, horse_targets(position_, from) & wanted_);
        }
        if (Kind != MoveKind::Captures || (wanted_.half(Us) & kGuardPoints) != 0) {
            at_home(movers(PieceType::Elephant)).for_each([&](Square from) {
                const std::size_t eyes = diagonal_blockers(from, position_.occupied().half(Us));
                sink.add(from,
                         Bitboard::seen_by(Us, home_point(from).elephant_leaps[eyes]) & wanted_);
            });
            at_home(movers(PieceType::Advisor)).for_each([&](Square from) {
                sink.add(from, Bitboard::seen_by(Us, home_point(from).advisor_steps) & wanted_);
            });
        }

        const Bitboard soldiers = movers(PieceType::Soldier);
        sink.add_steps(soldiers_forward(Us, soldiers) & wanted_,
                       [](Square to) { return point_behind(Us, to); });
        sink.add_steps(soldiers_toward_first_file(Us, soldiers) & wanted_,
                       [](Square to) { return Square::from_index(to.index() + 1); });
        sink.add_steps(soldiers_toward_last_file(Us, soldiers) & wanted_,
                       [](Square to) { return Square::from_index(to.index() - 1); });
    }

    /// A check is met by taking the checker, stepping in its way, or moving a cannon's screen.
    template <MoveSink Sink>
    void add_evasions(Sink& sink, const Restraints& restraints) const {
        const Bitboard screens = restraints.remedies & position_.pieces(Us);
        const auto add_if_safe = [&](Move move) {
            if (safety_.allows(move)) {
                sink.add(move.from(), Bitboard{move.to()});
            }
        };
        MoveVisitor<decltype(add_if_safe)> tester{add_if_safe};
        MaskedSink<decltype(tester)> candidates{tester, restraints.remedies};
        add_unrestrained(candidates, screens);
        screens.for_each([&](Square from) { add_tested(sink, from, Bitboard::all()); });
    }

    /// Where a piece at risk could still shield the general: on their common line, or, for a
    /// horse's leg, on the horse.
    [[nodiscard]] Bitboard guarding_points(Square from) const {
        const Square general = safety_.general();
        if (from.file() == general.file()) {
            return Bitboard{kFirstFile << from.file(), kFirstFile << from.file()};
        }
        return from.rank() == general.rank() ? on_rank_of(from, kWholeRank)
                                             : position_.pieces(kThem, PieceType::Horse);
    }

    template <MoveSink Sink>
    void add_tested(Sink& sink, Square from, Bitboard candidates) const {
        Bitboard safe;
        (targets_of(position_, position_.at(from), from) & candidates & wanted_)
            .for_each([&](Square to) {
                if (safety_.allows({from, to})) {
                    safe |= Bitboard{to};
                }
            });
        sink.add(from, safe);
    }

    const Position& position_;
    Safety<Us> safety_;
    Bitboard wanted_;
};

/// Runs the generator for the side to move.
template <MoveKind Kind, MoveSink Sink>
[[gnu::always_inline]] inline void generate(const Position& position, Sink& sink) {
    if (position.side_to_move() == Colour::Red) {
        Generator<Colour::Red, Kind>{position}.run(sink);
    } else {
        Generator<Colour::Black, Kind>{position}.run(sink);
    }
}

}  // namespace chuhe
