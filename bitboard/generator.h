// The one generator of legal moves. It hands sets of targets to a sink, which may list them or
// only count them. Most callers want the plain functions in movegen.h.
#pragma once

#include <concepts>
#include <cstdint>

#include "bitboard/attacks.h"
#include "bitboard/move_writer.h"
#include "bitboard/placement.h"
#include "bitboard/safety.h"

namespace chuhe {

enum class MoveKind : std::uint8_t { All, Captures, Quiets };

/// Receives moves in whichever form was cheapest to find.
template <class Sink>
concept MoveSink =
    requires(Sink sink, Square from, Bitboard targets, Cross cross, Square (*origin_of)(Square)) {
        sink.add(Move{});
        sink.add(from, targets);
        sink.add(from, cross);
        sink.add_steps(targets, origin_of);  // several soldiers at once
    };

struct MoveCounter {
    int count = 0;

    void add(Move /*move*/) { ++count; }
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

    [[gnu::always_inline]] void add(Move move) { visit(move); }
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

    void add(Move move) { add(move.from(), Bitboard{move.to()}); }
    void add(Square from, Bitboard targets) { sink.add(from, targets & allowed); }
    void add(Square from, Cross targets) { add(from, targets.squares(from)); }
    template <class OriginOf>
    void add_steps(Bitboard targets, OriginOf origin_of) {
        sink.add_steps(targets & allowed, origin_of);
    }
};

/// Finds chariot and cannon moves by a look-up for each rank and file. The generator takes this
/// as a parameter so that other schemes can be measured in its place; those return a Bitboard.
struct LineSliders {
    template <Colour Us, MoveKind Kind, PieceType Type>
    [[nodiscard]] [[gnu::always_inline]] static Cross targets(const Position& position,
                                                              Square from) {
        const Cross ours = position.twins(Us).through(from);
        const Cross theirs = position.twins(opposite(Us)).through(from);
        const Cross reach = slider_reach<Type>(from, ours | theirs);
        switch (Kind) {
            case MoveKind::Captures: return reach & theirs;
            case MoveKind::Quiets: return reach.without(ours | theirs);
            default: return reach.without(ours);
        }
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

/// A sink is passed in and back by value, which keeps it in a register. For the same reason the
/// rarer cases are functions of their own.
template <Colour Us, MoveKind Kind = MoveKind::All, class Sliders = LineSliders>
class Generator {
public:
    template <MoveSink Sink>
    [[gnu::noinline, gnu::flatten]] static Sink run(const Position& position, Sink sink) {
        const Generator generator{position};
        generator.add_general_steps(sink);
        const Restraints restraints = generator.safety().restraints();
        if (restraints.check_mask.any()) [[unlikely]] {
            return generator.with_evasions(sink, restraints.check_mask);
        }
        if (restraints.screen_points.any()) [[unlikely]] {
            return generator.with_no_screen(sink, restraints.screen_points, restraints.pinned);
        }
        if (restraints.pinned.any()) {
            generator.add_unrestrained(sink, restraints.pinned);
            return generator.with_pinned(sink, restraints.pinned);
        }
        // The usual case has a copy of its own, in which nothing is masked.
        generator.add_unrestrained(sink, {});
        return sink;
    }

private:
    static constexpr Colour kThem = opposite(Us);

    /// Where advisors and elephants go. An enemy is seldom there to be captured.
    static constexpr Word kGuardPoints = kHomeOf<PieceType::Advisor> | kHomeOf<PieceType::Elephant>;

    explicit Generator(const Position& position) : position_{position} {}

    [[nodiscard]] Safety<Us> safety() const { return Safety<Us>{position_}; }
    [[nodiscard]] Bitboard wanted() const { return wanted_targets<Us, Kind>(position_); }

    template <MoveSink Sink>
    void add_general_steps(Sink& sink) const {
        const Square from = position_.general(Us);
        if (const Word steps = home_point(from).general_steps & wanted().half(Us)) {
            sink.add(from, Bitboard::seen_by(Us, safety().safe_steps(steps)));
        }
    }

    /// Every pseudo-legal move of the pieces other than the general and `skipped`.
    template <MoveSink Sink>
    void add_unrestrained(Sink& sink, Bitboard skipped) const {
        const auto movers = [&](PieceType type) {
            return position_.pieces(Us, type).without(skipped);
        };
        const auto at_home = [](Bitboard set) { return Bitboard::seen_by(Us, set.half(Us)); };

        movers(PieceType::Chariot).for_each([&](Square from) {
            sink.add(from,
                     Sliders::template targets<Us, Kind, PieceType::Chariot>(position_, from));
        });
        movers(PieceType::Cannon).for_each([&](Square from) {
            sink.add(from, Sliders::template targets<Us, Kind, PieceType::Cannon>(position_, from));
        });
        const Bitboard ends = wanted();
        movers(PieceType::Horse).for_each([&](Square from) {
            sink.add(from, horse_targets(position_, from) & ends);
        });
        if (Kind != MoveKind::Captures || (ends.half(Us) & kGuardPoints) != 0) {
            at_home(movers(PieceType::Elephant)).for_each([&](Square from) {
                const std::size_t eyes = diagonal_blockers(from, position_.occupied().half(Us));
                sink.add(from, Bitboard::seen_by(Us, home_point(from).elephant_leaps[eyes]) & ends);
            });
            at_home(movers(PieceType::Advisor)).for_each([&](Square from) {
                sink.add(from, Bitboard::seen_by(Us, home_point(from).advisor_steps) & ends);
            });
        }

        const Bitboard soldiers = movers(PieceType::Soldier);
        sink.add_steps(soldiers_forward(Us, soldiers) & ends,
                       [](Square to) { return point_behind(Us, to); });
        sink.add_steps(soldiers_toward_first_file(Us, soldiers) & ends,
                       [](Square to) { return Square::from_index(to.index() + 1); });
        sink.add_steps(soldiers_toward_last_file(Us, soldiers) & ends,
                       [](Square to) { return Square::from_index(to.index() - 1); });
    }

    /// A check is met by taking the checker, stepping in its way, or moving a cannon's screen.
    template <MoveSink Sink>
    [[nodiscard]] [[gnu::noinline, gnu::flatten]] Sink with_evasions(Sink sink,
                                                                     Bitboard check_mask) const {
        const Bitboard screens = check_mask & position_.pieces(Us);
        MoveList candidates;
        MoveWriter writer{candidates.data()};
        MaskedSink<MoveWriter> masked{writer, check_mask};
        add_unrestrained(masked, screens);
        screens.for_each([&](Square from) {
            writer.add(from, targets_of(position_, position_.at(from), from) & wanted());
        });
        candidates.end_at(writer.end());
        for (const Move move : candidates) {
            if (safety().allows(move)) {
                sink.add(move);
            }
        }
        return sink;
    }

    /// A cannon faces the general, and no piece may step between them.
    template <MoveSink Sink>
    [[nodiscard]] [[gnu::noinline, gnu::flatten]] Sink with_no_screen(Sink sink,
                                                                      Bitboard screen_points,
                                                                      Bitboard pinned) const {
        MaskedSink<Sink> masked{sink, Bitboard::all().without(screen_points)};
        add_unrestrained(masked, pinned);
        return with_pinned(sink, pinned);
    }

    /// Only a piece that moves along a line can go on shielding the general.
    template <MoveSink Sink>
    [[nodiscard]] Sink with_pinned(Sink sink, Bitboard pinned) const {
        const Bitboard straight = position_.pieces(Us, PieceType::Chariot) |
                                  position_.pieces(Us, PieceType::Cannon) |
                                  position_.pieces(Us, PieceType::Soldier);
        (pinned & straight).for_each([&](Square from) { sink.add(from, pinned_targets(from)); });
        return sink;
    }

    /// A slide along the general's line keeps the order of the pieces on it, so only captures need
    /// the test.
    [[nodiscard]] [[gnu::noinline, gnu::flatten]] Bitboard pinned_targets(Square from) const {
        Bitboard targets =
            targets_of(position_, position_.at(from), from) & guarding_points(from) & wanted();
        for (const Square to : targets& position_.pieces(kThem)) {
            if (!safety().allows({from, to})) {
                targets ^= Bitboard{to};
            }
        }
        return targets;
    }

    /// Where a pinned piece could still shield the general: on their common line, or, for a
    /// horse's leg, on the horse.
    [[nodiscard]] Bitboard guarding_points(Square from) const {
        const Square general = position_.general(Us);
        if (from.file() == general.file()) {
            return Bitboard{kFirstFile << from.file(), kFirstFile << from.file()};
        }
        return from.rank() == general.rank() ? on_rank_of(from, kWholeRank)
                                             : position_.pieces(kThem, PieceType::Horse);
    }

    const Position& position_;
};

/// Runs the generator for the side to move, and returns the sink.
template <MoveKind Kind, MoveSink Sink>
[[gnu::always_inline]] inline Sink generate(const Position& position, Sink sink) {
    return position.side_to_move() == Colour::Red
               ? Generator<Colour::Red, Kind>::run(position, sink)
               : Generator<Colour::Black, Kind>::run(position, sink);
}

}  // namespace chuhe
