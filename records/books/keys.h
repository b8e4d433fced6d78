// How the book formats name a position and a move.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "bitboard/position.h"

namespace chuhe {

/// For OBK and PFBook.
[[nodiscard]] std::uint64_t obk_key(const Setup& setup);
[[nodiscard]] std::uint16_t obk_code(Move move);
/// `Move{}` for a code that leaves the board.
[[nodiscard]] Move move_from_obk(std::uint16_t code);

[[nodiscard]] std::uint32_t elephant_eye_key(const Setup& setup);
[[nodiscard]] Move move_from_elephant_eye(std::uint16_t code);

/// The packed board, with the mover at the bottom. Nothing if XQB keeps the mirror image instead.
[[nodiscard]] std::optional<std::string> xqb_key(const Setup& setup);
[[nodiscard]] Move move_from_xqb(std::uint16_t code, Colour mover);

}  // namespace chuhe
