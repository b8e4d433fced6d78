// Counts the replies to most moves without making them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/generator.h"
#include "bitboard/threat_zone.h"

namespace chuhe {

/// A sink for the moves of `Mover`, which adds up how many replies they have.
///
/// The generator counts once what the other side could play if the mover passed. A quiet move away
/// from the other general changes that number only by opening and closing lines, legs and eyes, and
/// those changes are tabled by point. The remaining moves are left in `unsettled`, to be made.
template <Colour Mover>
class ReplyCounter {
public:
    /// `restraints` are the other side's.
    ReplyCounter(const Position& position, const Restraints& restraints, MoveList& unsettled)
        : position_{position},
          steps_{Bitboard::seen_by(kReplier, home_point(position.general(kReplier)).general_steps &
                                                 ~position.pieces(kReplier).half(kReplier))},
          general_zone_{Zone::of_general(position)},
          step_zone_{Zone::of_steps(position, steps_)},
          barred_{restraints.barred},
          unsettled_{unsettled} {
        MoveCounter after_a_pass;
        Generator<kReplier>{position}.run(after_a_pass, restraints);
        after_a_pass_ = after_a_pass.count;

        // A piece at risk moves only within the zone, so nothing outside it changes its count.
        const auto free = [&](PieceType type) {
            return position.pieces(kReplier, type).without(restraints.at_risk);
        };
        free(PieceType::Chariot).for_each([&](Square at) { note_slider<PieceType::Chariot>(at); });
        free(PieceType::Cannon).for_each([&](Square at) { note_slider<PieceType::Cannon>(at); });
        free(PieceType::Horse).for_each([&](Square at) { note_horse(at); });
        free(PieceType::Elephant).for_each([&](Square at) { note_elephant(at); });
    }

    void add(Square from, Bitboard targets) {
        targets.without(sort_out(from, targets)).for_each([&](Square to) { add_step(from, to); });
    }

    void add(Square from, Cross targets) {
        const Cross skipped = Cross::of(sort_out(from, targets.squares(from)), from);
        add_slides(ranks_[index(from.rank())], rank_slope(from), from.file(),
                   targets.rank & ~skipped.rank);
        add_slides(files_[index(from.file())], file_slope(from), from.rank(),
                   targets.file & ~skipped.file);
    }

    template <class OriginOf>
    void add_steps(Bitboard targets, OriginOf origin_of) {
        targets.for_each([&](Square to) {
            const Square from = origin_of(to);
            if (sort_out(from, Bitboard{to}).empty()) {
                add_step(from, to);
            }
        });
    }

    /// The replies to all the moves that were not left unsettled.
    [[nodiscard]] int count() const {
        std::int16_t slides = 0;
        for (const std::int16_t lane : slide_counts_) {
            slides = static_cast<std::int16_t>(slides + lane);
        }
        int total = step_count_ + slides;
        if (!near_steps_.empty()) {
            const Safety<kReplier> safety{position_};
            steps_.for_each([&](Square step) {
                total += safety.count_allowing_step(step, near_steps_) -
                         (safety.allows_step(step) ? static_cast<int>(near_steps_.size()) : 0);
            });
        }
        return total;
    }

private:
    static constexpr Colour kReplier = opposite(Mover);
    using Zone = ThreatZone<kReplier>;

    /// A number for each place on a line, padded to whole vectors.
    using Lanes = std::array<std::int16_t, 16>;

    static constexpr std::size_t index(int place) { return static_cast<std::size_t>(place); }

    /// The change in replies from filling an open point or emptying a full one, as a piece that
    /// moves along the point's rank feels it, and as one that moves along its file does. Each
    /// leaves out the sliders on that very line, which slope() accounts for.
    std::int16_t& along_rank(Square at) { return ranks_[index(at.rank())][index(at.file())]; }
    std::int16_t& along_file(Square at) { return files_[index(at.file())][index(at.rank())]; }

    static void shift(std::int16_t& number, int by) {
        number = static_cast<std::int16_t>(number + by);
    }

    template <PieceType Type>
    void note_slider(Square at) {
        const auto note_line = [](Line line, int place, LineMask whole, int length, auto note) {
            const auto moves = [&](LineMask occupied) {
                const Reach reach = reach_from(place, occupied);
                return count_bits((Type == PieceType::Chariot ? reach.chariot() : reach.cannon()) &
                                  whole & ~line.pieces(kReplier));
            };
            const int now = moves(line.occupied());
#pragma GCC unroll 10
            for (int other = 0; other < length; ++other) {
                note(index(other), moves(line.occupied() ^ (1U << other)) - now);
            }
        };
        const std::size_t rank = index(at.rank());
        const std::size_t file = index(at.file());
        note_line(position_.rank_through(at), at.file(), kWholeRank, kFiles,
                  [&](std::size_t other, int change) { shift(files_[other][rank], change); });
        note_line(position_.file_through(at), at.rank(), kWholeFile, kRanks,
                  [&](std::size_t other, int change) { shift(ranks_[other][file], change); });
        // The tables know nothing of points that a slider may pass but not stop on.
        if (barred_.any()) {
            const Cross barred = Cross::of(barred_, at);
            general_zone_.widen(
                Cross{barred.rank != 0 ? kWholeRank : 0, barred.file != 0 ? kWholeFile : 0}.squares(
                    at));
        }
        rank_sliders_[rank] |= static_cast<std::uint16_t>(1U << file);
        file_sliders_[file] |= static_cast<std::uint16_t>(1U << rank);
    }

    /// `gate` is a leg or an eye, and `leaps` are the moves that need it open.
    void note_gate(Square gate, Bitboard leaps) {
        const int moves = leaps.without(position_.pieces(kReplier) | barred_).count();
        const int change = position_.at(gate) ? moves : -moves;
        shift(along_rank(gate), change);
        shift(along_file(gate), change);
        shift(gates_[gate], change);
    }

    void note_horse(Square at) {
#pragma GCC unroll 4
        for (std::size_t leg = 0; leg < 4; ++leg) {
            note_gate(kHorseLegs[at][leg], kHorseLeaps[at][15 ^ (1U << leg)]);
        }
    }

    void note_elephant(Square at) {
        Bitboard::seen_by(kReplier, home_point(at).elephant_leaps[0]).for_each([&](Square to) {
            note_gate(Square::from_index((at.index() + to.index()) / 2), Bitboard{to});
        });
    }

    /// The change in replies for each point that a piece slides up its line. Sliding keeps the
    /// order of the pieces, so it only lengthens or shortens the run of a slider next to it.
    static int slope(Line line, int place, LineMask sliders) {
        const LineMask neighbours = reach_from(place, line.occupied()).chariot() & sliders;
        return int{(neighbours & ((1U << place) - 1)) != 0} - int{(neighbours >> place) != 0};
    }

    [[nodiscard]] int rank_slope(Square at) const {
        return slope(position_.rank_through(at), at.file(), rank_sliders_[index(at.rank())]);
    }
    [[nodiscard]] int file_slope(Square at) const {
        return slope(position_.file_through(at), at.rank(), file_sliders_[index(at.file())]);
    }

    /// Lists the moves that the tables do not settle alone. Returns the targets of those to be
    /// made.
    Bitboard sort_out(Square from, Bitboard targets) {
        const PieceType type = position_.at(from).type();
        const Bitboard made =
            targets & (position_.pieces(kReplier) | general_zone_.touched_by(type, from));
        for (const Square to : made) {
            unsettled_.push_back({from, to});
        }
        for (const Square to : targets.without(made) & step_zone_.touched_by(type, from)) {
            near_steps_.push_back({from, to});
        }
        return made;
    }

    void add_step(Square from, Square to) {
        step_count_ += after_a_pass_;
        if (from.rank() == to.rank()) {
            step_count_ +=
                along_rank(from) + along_rank(to) + ((to.file() - from.file()) * rank_slope(from));
        } else if (from.file() == to.file()) {
            step_count_ +=
                along_file(from) + along_file(to) + ((to.rank() - from.rank()) * file_slope(from));
        } else {
            // Both tables hold the legs and eyes, which must count once.
            step_count_ += along_rank(from) + along_file(from) - gates_[from] + along_rank(to) +
                           along_file(to) - gates_[to];
        }
    }

    /// All of a slider's moves on one line at once. The compiler makes this one vector's work.
    void add_slides(const Lanes& changes, int rise, int place, LineMask targets) {
        static constexpr Lanes kPlaces{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
        static constexpr Lanes kBits{1, 2, 4, 8, 16, 32, 64, 128, 256, 512};
        const auto base =
            static_cast<std::int16_t>(after_a_pass_ + changes[index(place)] - (rise * place));
        const auto step = static_cast<std::int16_t>(rise);
        const auto mask = static_cast<std::int16_t>(targets);
        for (std::size_t lane = 0; lane < kBits.size(); ++lane) {
            const auto replies =
                static_cast<std::int16_t>(base + changes[lane] + (step * kPlaces[lane]));
            shift(slide_counts_[lane],
                  replies & -int{static_cast<std::int16_t>(mask & kBits[lane]) != 0});
        }
    }

    const Position& position_;
    /// Where the replier's general could step if nothing were attacked.
    Bitboard steps_;
    Zone general_zone_;
    Zone step_zone_;
    Bitboard barred_;
    /// Tabled moves after which the general's steps are tested one by one.
    MoveList near_steps_;
    MoveList& unsettled_;
    int after_a_pass_ = 0;
    int step_count_ = 0;
    alignas(32) Lanes slide_counts_{};
    alignas(32) std::array<Lanes, kRanks> ranks_{};
    alignas(32) std::array<Lanes, kFiles> files_{};
    BySquare<std::int16_t> gates_;
    /// The replier's chariots and cannons that are free to move, on each line.
    std::array<std::uint16_t, kRanks> rank_sliders_{};
    std::array<std::uint16_t, kFiles> file_sliders_{};
};

}  // namespace chuhe
