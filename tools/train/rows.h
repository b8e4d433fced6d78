// The rows of a model in training, and how they belong together.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "eval/network.h"

namespace chuhe::train::rows {

// Each part starts on a multiple of kViews, so an exclusive or changes a row's view as it does an
// input's. A model without relations ends before the factors.
inline constexpr std::size_t kBias = 0;
/// Its first numbers are the biases of the output buckets.
inline constexpr std::size_t kOutputBias = 1;
inline constexpr std::size_t kFirstOutput = kViews;
inline constexpr std::size_t kFirstPiece = kFirstOutput + (2 * Network::kOutputBuckets);
/// Factorisation: a relation's weights are the sum of its own row and a factor, which it shares
/// with the same relation on every other point. So a rare one starts from what the others learnt.
inline constexpr std::size_t kFirstFactor = kFirstPiece + Input::kPieceCount;
inline constexpr std::size_t kFactorsPerType = Input::relations_of(PieceType::Horse);
/// A matchup shares its factor with those of the same attackers.
inline constexpr std::size_t kFirstForce = kFirstFactor + (2 * kPieceTypeIndices * kFactorsPerType);
inline constexpr std::size_t kFirstRelation = kFirstForce + (2 * std::size_t{Matchup::kForces});
inline constexpr std::size_t kEnd = kFirstRelation + Input::kRelationCount;
static_assert(kFirstPiece % kViews == 0 && kFirstRelation % kViews == 0 && kEnd <= UINT16_MAX);

[[nodiscard]] constexpr std::size_t output(std::size_t bucket, std::size_t side) {
    return kFirstOutput + (2 * bucket) + side;
}
[[nodiscard]] constexpr std::size_t piece(Piece piece, Square square) {
    return kFirstPiece + Input::of_piece(piece, square).index();
}

/// The four views of one input.
struct Group {
    std::uint16_t first;
    /// The factor of the first two views, and after it that of the others. Zero for a piece.
    std::uint16_t factors;
    /// Whether the input is its own mirror image, so that those rows must stay equal.
    bool is_central;

    [[nodiscard]] std::size_t factor(std::size_t view) const {
        return factors + (view / kBlackView);
    }
};

/// The pieces' groups, and then the relations' and matchups' if the shape has them.
[[nodiscard]] std::span<const Group> groups(NetworkShape shape);

}  // namespace chuhe::train::rows
