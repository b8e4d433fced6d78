#pragma once

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string_view>
#include <vector>

#include "bitboard/position.h"

namespace chuhe {

// So that GoogleTest prints these readably.
void PrintTo(Move move, std::ostream* out);
void PrintTo(Square square, std::ostream* out);
void PrintTo(const Position& position, std::ostream* out);

namespace test {

[[nodiscard]] Position position_of(std::string_view fen);
[[nodiscard]] Move move_of(std::string_view iccs);

/// Seeded positions: by turns from random play, and with pieces strewn at random around the
/// palaces, which gives the pins, screens and multiple checks that play seldom does.
[[nodiscard]] std::vector<Position> random_positions(std::uint64_t seed, std::size_t count);

}  // namespace test
}  // namespace chuhe
