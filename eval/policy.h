// The policy: a learnt guess at how likely each quiet move is to be the best.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "bitboard/placement.h"
#include "eval/move_traits.h"

namespace chuhe {

/// A move's logit is what its piece is worth on the point that it reaches, less what it is worth
/// on the one that it leaves, plus a weight for each of the move's traits. A piece's worth on a
/// point is a sum over all the pieces on the board. Everything is from the mover's perspective.
struct Policy {
    /// What stands for a logit of 1.
    static constexpr int kOne = 32;
    /// One for each of the mover's placements, rounded up to whole vectors.
    static constexpr std::size_t kLanes = 352;
    static_assert(kLanes >= Placement::kPerSide);

    /// For each piece on each point, what it adds to the worth of each of the mover's.
    alignas(64) std::array<std::array<std::int8_t, kLanes>, Placement::kCount> pairs;
    std::array<std::int8_t, MoveTraits::kCount> traits;

    [[nodiscard]] static std::size_t row_of(Piece piece, Square square, Colour mover) {
        return Placement{Piece{Colour(index_of(piece.colour()) ^ index_of(mover)), piece.type()},
                         square.seen_by(mover)}
            .index();
    }
    [[nodiscard]] static std::size_t lane_of(Piece mover, Square square) {
        return Placement{mover, square}.index() - (index_of(mover.colour()) * Placement::kPerSide);
    }
};

/// docs/search.md gives the layout.
[[nodiscard]] std::string encode_policy(const Policy& policy);
/// Throws InputError for another kind of file, another version, or a wrong length or checksum.
[[nodiscard]] std::unique_ptr<Policy> decode_policy(std::string_view bytes);

/// Applies a policy to one position after another. Its sums follow by the pieces that differ, which
/// are few between neighbours in a search tree. Each search thread has its own.
class PolicyReader {
public:
    /// `policy` must outlive the reader.
    explicit PolicyReader(const Policy& policy) : policy_{&policy} {}

    void read(const Position& position);

    /// Gives the logit of each quiet move of one piece, by its target, in units of 1 /
    /// Policy::kOne. That is for the position that was read last.
    [[nodiscard]] [[gnu::always_inline]] auto logits_of(const MoveTraits& traits, Piece mover,
                                                        Square from) const {
        const auto& worth = sums_[index_of(mover.colour())].worth;
        return [&traits, &worth, &weights = policy_->traits, mover,
                origin = traits.origin(mover.type(), from),
                left = worth[Policy::lane_of(mover, from)]](Square to) {
            const auto [safety, aims, lines] = traits.of(origin, to);
            return worth[Policy::lane_of(mover, to)] - left + weights[safety] + weights[aims] +
                   weights[lines];
        };
    }

private:
    struct Sums {
        alignas(64) std::array<std::int16_t, Policy::kLanes> worth{};
        BySquare<Piece> board;
        /// The same board as sets: Red's pieces, and then each type's.
        std::array<Bitboard, kPieceTypeIndices> sets{};
    };

    const Policy* policy_;
    /// By the side to move.
    std::array<Sums, 2> sums_;
};

}  // namespace chuhe
