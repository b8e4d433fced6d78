#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bitboard/material.h"

namespace chuhe::tablebase {

/// In the order of a set's name.
inline constexpr std::array kAttackerTypes{PieceType::Chariot, PieceType::Horse, PieceType::Cannon,
                                           PieceType::Soldier};

/// The one side that has attackers, if just one has.
[[nodiscard]] inline std::optional<Colour> armed_side(const Position& position) {
    const bool red = has_attackers(position, Colour::Red);
    if (red == has_attackers(position, Colour::Black)) {
        return std::nullopt;
    }
    return red ? Colour::Red : Colour::Black;
}

/// The pieces of an ending in which one side alone has attackers. Its table is made with Red as
/// that side, and serves both.
class Material {
public:
    /// The index of a larger set would overflow, long after it has outgrown any memory.
    static constexpr int kMostAttackers = 5;

    /// Reads a name such as "KRKAABB", with either side first. Throws InputError.
    [[nodiscard]] static Material parse(std::string_view name);
    [[nodiscard]] static Material of(const Position& position, Colour armed);

    [[nodiscard]] int count(Piece piece) const { return counts_[piece.index()]; }
    [[nodiscard]] int attackers() const;
    [[nodiscard]] std::string name() const;

    /// The sets that one capture leads to, except that without any attacker.
    [[nodiscard]] std::vector<Material> after_captures() const;

    auto operator<=>(const Material&) const = default;

private:
    std::array<std::uint8_t, Piece::kIndices> counts_{};
};

}  // namespace chuhe::tablebase
