#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "bitboard/piece.h"
#include "bitboard/square.h"

namespace chuhe {

/// From one point to another. `Move{}` is "no move", and converts to false.
class Move {
public:
    /// Trivial, so that a move list costs nothing to create. Write `Move{}` for a value.
    Move() = default;
    constexpr Move(Square from, Square to)
        : code_{static_cast<std::uint16_t>((from.index() << 8) | to.index())} {}

    /// Reads ICCS such as "h2e2" or "H2-E2". It says nothing about legality.
    [[nodiscard]] static constexpr std::optional<Move> parse(std::string_view text) {
        if (text.size() != 4 && (text.size() != 5 || text[2] != '-')) {
            return std::nullopt;
        }
        const std::optional<Square> from = Square::parse(text.substr(0, 2));
        const std::optional<Square> to = Square::parse(text.substr(text.size() - 2));
        return from && to ? std::optional{Move{*from, *to}} : std::nullopt;
    }

    /// Any code is accepted; is_legal() tells whether the result can be used.
    [[nodiscard]] static constexpr Move from_code(std::uint16_t code) {
        Move move{};
        move.code_ = code;
        return move;
    }

    [[nodiscard]] constexpr std::uint16_t code() const { return code_; }
    [[nodiscard]] constexpr Square from() const { return Square::from_index(code_ >> 8U); }
    [[nodiscard]] constexpr Square to() const { return Square::from_index(code_ & 0xFFU); }

    [[nodiscard]] constexpr Move flipped() const { return {from().flipped(), to().flipped()}; }
    [[nodiscard]] constexpr Move mirrored() const { return {from().mirrored(), to().mirrored()}; }

    /// ICCS, such as "h2e2".
    [[nodiscard]] std::string text() const { return from().text() + to().text(); }

    constexpr explicit operator bool() const { return code_ != 0; }
    constexpr bool operator==(const Move&) const = default;

private:
    std::uint16_t code_;
};

/// What a move did: enough to take it back, and to update anything that follows the board.
struct Change {
    Move move{};
    Piece mover;
    Piece captured;

    constexpr bool operator==(const Change&) const = default;
};

/// The moves of one position, without allocation.
class MoveList {
public:
    /// A full set has at most 4 * 17 + 2 * 8 + 5 * 3 + 2 * 4 + 2 * 4 + 4 = 119 moves.
    static constexpr std::size_t kCapacity = 120;

    void push_back(Move move) {
        assert(size_ < kCapacity);
        moves_[size_++] = move;
    }

    /// For writing many moves at once: up to kSpare may be written past the last that is kept.
    static constexpr std::size_t kSpare = 8;
    [[nodiscard]] Move* data() { return moves_.data(); }
    void end_at(const Move* end) { size_ = static_cast<std::size_t>(end - moves_.data()); }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] const Move* begin() const { return moves_.data(); }
    [[nodiscard]] const Move* end() const { return moves_.data() + size_; }
    [[nodiscard]] Move operator[](std::size_t index) const { return moves_[index]; }
    [[nodiscard]] bool contains(Move move) const { return std::ranges::find(*this, move) != end(); }

private:
    std::size_t size_ = 0;
    std::array<Move, kCapacity + kSpare> moves_;
};

}  // namespace chuhe
