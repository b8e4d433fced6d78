#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "bitboard/history.h"

namespace chuhe {

enum class Result : std::uint8_t { Ongoing, RedWins, BlackWins, Draw };

enum class Reason : std::uint8_t {
    None,
    Checkmate,
    Stalemate,
    PerpetualCheck,
    PerpetualChase,
    Repetition,
    MoveLimit,
    InsufficientMaterial
};

[[nodiscard]] constexpr Result win_for(Colour colour) {
    return colour == Colour::Red ? Result::RedWins : Result::BlackWins;
}

/// "ongoing", "red_wins", "black_wins" or "draw".
[[nodiscard]] std::string_view name_of(Result result);
/// Such as "checkmate" or "perpetual check".
[[nodiscard]] std::string_view name_of(Reason reason);

struct Verdict {
    Result result = Result::Ongoing;
    Reason reason = Reason::None;
    /// A sentence for people. Empty while the game goes on.
    std::string explanation{};

    [[nodiscard]] bool is_over() const { return result != Result::Ongoing; }
};

/// The referee's verdict on `position`, to which `history` led.
[[nodiscard]] Verdict judge(const Position& position, const History& history, const Rules& rules);

}  // namespace chuhe
