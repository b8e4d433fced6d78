#include "bitboard/move_writer.h"

namespace chuhe {
namespace {

/// For each mask, `distance(place)` of each of its places.
template <class Runs, class Distance>
constexpr Runs tabulate_runs(Distance distance) {
    Runs runs{};
    for (std::size_t mask = 0; mask < runs.size(); ++mask) {
        Word rest = mask;
        for (std::size_t lane = 0; rest != 0 && lane < runs[mask].size(); ++lane) {
            runs[mask][lane] =
                static_cast<std::uint16_t>(distance(static_cast<int>(lowest_bit(rest))));
            rest = without_lowest_bit(rest);
        }
    }
    return runs;
}

}  // namespace

constexpr BySquare<MoveWriter::Origin> MoveWriter::kOrigins = [] {
    BySquare<Origin> origins;
    for (const Square from : kSquares) {
        origins[from].rank.fill(Move{from, Square{0, from.rank()}}.code());
        origins[from].file.fill(Move{from, Square{from.file(), 0}}.code());
    }
    return origins;
}();

constexpr std::array<MoveWriter::Codes, kWholeRank + 1> MoveWriter::kRankRuns =
    tabulate_runs<std::array<Codes, kWholeRank + 1>>([](int file) { return file; });

constexpr std::array<std::array<MoveWriter::Codes, MoveWriter::kHalfMasks>, 2>
    MoveWriter::kFileRuns{tabulate_runs<std::array<Codes, kHalfMasks>>(
                              [](int rank) { return Square{0, rank}.index(); }),
                          tabulate_runs<std::array<Codes, kHalfMasks>>(
                              [](int rank) { return Square{0, kRanksPerHalf + rank}.index(); })};

}  // namespace chuhe
