// Part of <chuhe/chuhe.h>: plain values.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "chuhe/error.h"

namespace chuhe::v1 {

namespace detail {
/// Lets the library's classes reach each other's insides.
struct Access;
}  // namespace detail

/// The release, such as "0.2.0".
[[nodiscard]] std::string_view version();

enum class Colour : std::uint8_t { Red, Black };

enum class PieceType : std::uint8_t { General, Advisor, Elephant, Horse, Chariot, Cannon, Soldier };

struct Piece {
    Colour colour = Colour::Red;
    PieceType type = PieceType::General;

    bool operator==(const Piece&) const = default;
};

/// Files 0-8 (a-i) run from Red's left, and ranks 0-9 from Red's back rank. A function that is
/// given a point off the board throws InputError.
struct Square {
    int file = 0;
    int rank = 0;

    bool operator==(const Square&) const = default;
};

struct Move {
    Square from{};
    Square to{};

    /// Reads ICCS such as "h2e2", or throws InputError. It says nothing about legality.
    [[nodiscard]] static Move parse(std::string_view text);
    /// ICCS.
    [[nodiscard]] std::string text() const;

    bool operator==(const Move&) const = default;
};

/// h2e2, C2.5, 炮二平五 in simplified or traditional characters, and P2-5.
enum class Notation : std::uint8_t { Iccs, Wxf, Chinese, Traditional, Vietnamese };

enum class Result : std::uint8_t { Ongoing, RedWins, BlackWins, Draw };

}  // namespace chuhe::v1
