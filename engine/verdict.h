#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "bitboard/history.h"
#include "bitboard/repetition.h"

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
/// "allowed", "chase", "pinned_chariot_chase" or "check".
[[nodiscard]] std::string_view name_of(Conduct conduct);
/// "none", "unprotected", "falsely_protected" or "outranked".
[[nodiscard]] std::string_view name_of(Threat threat);

struct PlacedPiece {
    Piece piece;
    Square square;

    bool operator==(const PlacedPiece&) const = default;
};

/// What one side did with every move of a repetition. Pieces are where they stand at its end.
struct Offence {
    Colour offender = Colour::Red;
    Conduct conduct = Conduct::Check;
    /// The pieces that checked or chased.
    std::vector<PlacedPiece> attackers{};
    /// The general, or the chased piece.
    PlacedPiece victim{};
    /// For a chase: why the attack counts.
    Threat threat = Threat::None;
    /// The offender's first and last moves in the repetition. A game's first move is ply 1.
    std::size_t first_ply = 0;
    std::size_t last_ply = 0;
};

struct Verdict {
    Result result = Result::Ongoing;
    Reason reason = Reason::None;
    /// A sentence for people. Empty while the game goes on.
    std::string explanation{};
    /// The facts behind a repetition ruling, with the loser's offence first. A draw has two or
    /// none.
    std::vector<Offence> offences{};

    [[nodiscard]] bool is_over() const { return result != Result::Ongoing; }
};

/// The referee's verdict on `position`, to which `history` led.
[[nodiscard]] Verdict judge(const Position& position, const History& history, const Rules& rules);

}  // namespace chuhe
