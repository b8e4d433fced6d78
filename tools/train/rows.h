// The rows of a model in training, and how they belong together.
//
// Most of the network's rows are factorised: each is the sum of a row of its own and of a factor,
// which it shares with its like. So a rare one starts from what the others have learnt.
//
//     A row for                        shares its factor with
//     an output bucket                 the other buckets of its phase
//     a piece, in a general's table    the same piece and point in the other tables
//     a relation                       the same relation on every other point
//     a matchup                        those of the same attackers
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "eval/network.h"

namespace chuhe::train::rows {

// Each part starts on a multiple of kViews, so an exclusive or changes a row's view as it does an
// input's. A model without relations ends before their factors.
inline constexpr std::size_t kBias = 0;
/// Its first numbers are the phases' output biases.
inline constexpr std::size_t kOutputBias = 1;
/// Always zero: the factor of the rows that have none.
inline constexpr std::size_t kNone = 2;
/// The factors of the output buckets, and of the pieces.
inline constexpr std::size_t kFirstPhase = kViews;
inline constexpr std::size_t kFirstPiece = kFirstPhase + (2 * Network::kPhases);
inline constexpr std::size_t kFirstTable = kFirstPiece + Input::kPieceCount;
inline constexpr std::size_t kFirstOutput = kFirstTable + (Generals::kTables * Input::kPieceCount);
/// The first later layer's weights.
inline constexpr std::size_t kFirstLater = kFirstOutput + (2 * (OutputBucket::kCount + 1));
/// The rest of the later layers, for each phase. Only a model's first 16 neurons use these rows.
inline constexpr std::size_t kFirstTail =
    kFirstLater + (2 * Network::kPhases * LaterLayers::kFirstNeurons);
inline constexpr std::size_t kTailRows = 71;
/// The factors of the relations, and of the matchups.
inline constexpr std::size_t kFirstFactor = kFirstTail + (Network::kPhases * kTailRows);
inline constexpr std::size_t kFactorsPerType = Input::relations_of(PieceType::Horse);
inline constexpr std::size_t kFirstForce = kFirstFactor + (2 * kPieceTypeIndices * kFactorsPerType);
inline constexpr std::size_t kFirstRelation = kFirstForce + (2 * std::size_t{Matchup::kForces});
inline constexpr std::size_t kEnd = kFirstRelation + Input::kRelationCount;
static_assert(kFirstPiece % kViews == 0 && kFirstRelation % kViews == 0 && kEnd <= UINT16_MAX);

/// `side` is 0 for the mover's perspective, and 1 for the other's.
[[nodiscard]] constexpr std::size_t phase(std::size_t number, std::size_t side) {
    return kFirstPhase + (2 * number) + side;
}
[[nodiscard]] constexpr std::size_t output(OutputBucket bucket, std::size_t side) {
    return kFirstOutput + (2 * bucket.index()) + side;
}
/// The weights that lead to the first later neuron. Those to the others follow.
[[nodiscard]] constexpr std::size_t later(std::size_t phase, std::size_t side) {
    return kFirstLater + (((2 * phase) + side) * LaterLayers::kFirstNeurons);
}
[[nodiscard]] constexpr std::size_t tail(std::size_t phase) {
    return kFirstTail + (phase * kTailRows);
}
/// The factor. Add table() for a row of its own.
[[nodiscard]] constexpr std::size_t piece(Piece piece, Square square) {
    return kFirstPiece + Input::of_piece(piece, square).index();
}
[[nodiscard]] constexpr std::size_t table(std::size_t number) {
    return (number + 1) * Input::kPieceCount;
}

/// Four neighbouring rows: the views of one input, or both sides of two output buckets.
struct Group {
    std::uint16_t first;
    std::array<std::uint16_t, kViews> factors;
    /// Whether the input is its own mirror image, so that those rows must stay equal.
    bool is_central;

    [[nodiscard]] bool has_factors() const { return factors[0] != kNone; }
};

/// A group comes before that of its factors, if those are in one.
[[nodiscard]] std::span<const Group> groups(NetworkShape shape);

}  // namespace chuhe::train::rows
