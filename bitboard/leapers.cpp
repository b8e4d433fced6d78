#include "bitboard/leapers.h"

#include <array>
#include <cstddef>

#include "bitboard/placement.h"

namespace chuhe {
namespace {

struct Step {
    int files;
    int ranks;
};

// Both in the bit order of leg_blockers() and diagonal_blockers().
constexpr std::array<Step, 4> kOrthogonalSteps{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};
constexpr std::array<Step, 4> kDiagonalSteps{{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}};

/// The point that lies `step` from `from`, as a set: empty when it is off the board.
constexpr Bitboard stepped(Square from, Step step) {
    const int file = from.file() + step.files;
    const int rank = from.rank() + step.ranks;
    return Square::exists(file, rank) ? Bitboard{Square{file, rank}} : Bitboard{};
}

/// For each occupancy of four neighbours, the union of `through(step)` over the empty ones.
template <class Through>
constexpr auto through_open(const std::array<Step, 4>& steps, Through through) {
    ByBlockers<decltype(through(Step{}))> table{};
    for (std::size_t way = 0; way < steps.size(); ++way) {
        const auto targets = through(steps[way]);
        for (std::size_t blockers = 0; blockers < table.size(); ++blockers) {
            if (((blockers >> way) & 1) == 0) {
                table[blockers] |= targets;
            }
        }
    }
    return table;
}

constexpr HomePoint make_home_point(Square from) {
    // No step leads into the palace from outside, so the steps also tell who attacks a point.
    constexpr Word kPalace = kHomeOf<PieceType::General>;
    const Word palace = ((kPalace >> from.bit()) & 1) != 0 ? kPalace : 0;
    constexpr Word kElephantPoints = kHomeOf<PieceType::Elephant>;
    const auto near = [from](Step step) { return stepped(from, step).half(Colour::Red); };

    HomePoint point;
    for (std::size_t way = 0; way < 4; ++way) {
        point.general_steps |= near(kOrthogonalSteps[way]) & palace;
        point.diagonals |= near(kDiagonalSteps[way]);
    }
    point.advisor_steps = point.diagonals & palace;
    point.soldier_origins = near({-1, 0}) | near({1, 0}) | near({0, 1});
    point.elephant_leaps = through_open(kDiagonalSteps, [&](Step eye) {
        return near({2 * eye.files, 2 * eye.ranks}) & kElephantPoints;
    });
    point.horse_origins = through_open(kDiagonalSteps, [&](Step leg) {
        return near({2 * leg.files, leg.ranks}) | near({leg.files, 2 * leg.ranks});
    });
    return point;
}

}  // namespace

constexpr std::array<HomePoint, kSquaresPerHalf> kHomePoints = [] {
    std::array<HomePoint, kSquaresPerHalf> points{};
    for (unsigned bit = 0; bit < kSquaresPerHalf; ++bit) {
        points[bit] = make_home_point(Square::in_half(Colour::Red, bit));
    }
    return points;
}();

constexpr BySquare<ByBlockers<Bitboard>> kHorseLeaps = [] {
    BySquare<ByBlockers<Bitboard>> leaps;
    for (const Square from : kSquares) {
        leaps[from] = through_open(kOrthogonalSteps, [from](Step leg) {
            return stepped(from, {(2 * leg.files) + leg.ranks, (2 * leg.ranks) + leg.files}) |
                   stepped(from, {(2 * leg.files) - leg.ranks, (2 * leg.ranks) - leg.files});
        });
    }
    return leaps;
}();

constexpr std::array<BySquare<Bitboard>, 2> kSoldierOrigins = [] {
    std::array<BySquare<Bitboard>, 2> origins;
    for (const Colour colour : kColours) {
        for (const Square from : kSquares) {
            for (const Square to : soldier_steps(colour, Bitboard{from})) {
                origins[index_of(colour)][to] |= Bitboard{from};
            }
        }
    }
    return origins;
}();

}  // namespace chuhe
