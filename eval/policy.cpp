#include "eval/policy.h"

#include <span>
#include <utility>

#include "support/binary_file.h"
#include "support/simd.h"

namespace chuhe {
namespace {

constexpr BinaryFormat kPolicyFormat{"CHUHEPOL", "policy"};

static_assert(sizeof(Policy) == sizeof(Policy::pairs) + sizeof(Policy::traits));

}  // namespace

std::string encode_policy(const Policy& policy) {
    std::string bytes = kPolicyFormat.head(1);
    append_values(bytes, policy);
    return sealed(std::move(bytes));
}

std::unique_ptr<Policy> decode_policy(std::string_view bytes) {
    BinaryReader reader{kPolicyFormat, bytes};
    reader.require_sealed(sizeof(Policy));
    auto policy = std::make_unique<Policy>();
    reader.take(std::span{policy.get(), 1});
    return policy;
}

[[gnu::flatten]] void PolicyReader::read(const Position& position) {
    const Colour us = position.side_to_move();
    Sums& ours = sums_[index_of(us)];
    Bitboard differing;
    const auto compare = [&](std::size_t set, Bitboard now) {
        differing |= std::exchange(ours.sets[set], now) ^ now;
    };
    compare(0, position.pieces(Colour::Red));
#pragma GCC unroll 7
    for (const PieceType type : kPieceTypes) {
        compare(index_of(type), position.pieces(type));
    }

    // Listed first, without branches, so that the sums can then stay in registers.
    using Rows = std::array<const std::int8_t*, 33>;
    Rows removed;
    Rows added;
    std::size_t removals = 0;
    std::size_t additions = 0;
    for (const Square square : differing) {
        const auto list = [&](Rows& rows, std::size_t& count, Piece piece) {
            rows[count] = policy_->pairs[Policy::row_of(piece, square, us)].data();
            count += std::size_t{static_cast<bool>(piece)};
        };
        list(removed, removals, std::exchange(ours.board[square], position.at(square)));
        list(added, additions, position.at(square));
    }

    using simd::Int16s;
    constexpr std::size_t kVectors = 11;
    static_assert(Policy::kLanes % (kVectors * Int16s::size) == 0);
    for (std::size_t first = 0; first < Policy::kLanes; first += kVectors * Int16s::size) {
        std::array<Int16s, kVectors> sums;
        const auto for_each = [&](auto visit) {
#pragma GCC unroll 11
            for (std::size_t index = 0; index < kVectors; ++index) {
                visit(sums[index], first + (index * Int16s::size));
            }
        };
        for_each(
            [&](Int16s& sum, std::size_t lane) { sum = Int16s::load_aligned(&ours.worth[lane]); });
        for (const std::int8_t* const row : std::span{removed}.first(removals)) {
            for_each(
                [row](Int16s& sum, std::size_t lane) { sum -= simd::load_widened(row + lane); });
        }
        for (const std::int8_t* const row : std::span{added}.first(additions)) {
            for_each(
                [row](Int16s& sum, std::size_t lane) { sum += simd::load_widened(row + lane); });
        }
        for_each([&](Int16s& sum, std::size_t lane) { sum.store_aligned(&ours.worth[lane]); });
    }
}

}  // namespace chuhe
