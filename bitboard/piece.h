#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace chuhe {

enum class Colour : std::uint8_t { Red, Black };

inline constexpr std::array kColours{Colour::Red, Colour::Black};

[[nodiscard]] constexpr std::size_t index_of(Colour colour) {
    return static_cast<std::size_t>(colour);
}

[[nodiscard]] constexpr Colour opposite(Colour colour) {
    return static_cast<Colour>(index_of(colour) ^ 1);
}

/// "Red" or "Black".
[[nodiscard]] constexpr std::string_view name_of(Colour colour) {
    return colour == Colour::Red ? "Red" : "Black";
}

enum class PieceType : std::uint8_t {
    None,
    General,
    Advisor,
    Elephant,
    Horse,
    Chariot,
    Cannon,
    Soldier
};

inline constexpr std::size_t kPieceTypeIndices = 8;
inline constexpr std::array kPieceTypes{PieceType::General, PieceType::Advisor, PieceType::Elephant,
                                        PieceType::Horse,   PieceType::Chariot, PieceType::Cannon,
                                        PieceType::Soldier};

[[nodiscard]] constexpr std::size_t index_of(PieceType type) {
    return static_cast<std::size_t>(type);
}

/// The English name in lower case, such as "chariot".
[[nodiscard]] constexpr std::string_view name_of(PieceType type) {
    constexpr std::array<std::string_view, kPieceTypeIndices> kNames{
        "nothing", "general", "advisor", "elephant", "horse", "chariot", "cannon", "soldier"};
    return kNames[index_of(type)];
}

/// How many pieces of a type each side starts with.
[[nodiscard]] constexpr int count_in_set(PieceType type) {
    constexpr std::array<int, kPieceTypeIndices> kCounts{0, 1, 2, 2, 2, 2, 2, 5};
    return kCounts[index_of(type)];
}

/// A type with a colour. The default value is "no piece", and converts to false.
class Piece {
public:
    /// Every index() is below this.
    static constexpr std::size_t kIndices = 2 * kPieceTypeIndices;

    constexpr Piece() = default;
    constexpr Piece(Colour colour, PieceType type)
        : code_{static_cast<Code>((index_of(colour) * kPieceTypeIndices) + index_of(type))} {}

    /// Reads a FEN letter: capitals are Red, and H and E stand for N and B.
    [[nodiscard]] static constexpr std::optional<Piece> from_letter(char letter) {
        for (const std::string_view letters : {kLetters, kOtherLetters}) {
            const std::size_t index = letters.find(letter);
            if (index != std::string_view::npos && index % kPieceTypeIndices != 0) {
                return Piece{static_cast<Colour>(index / kPieceTypeIndices),
                             static_cast<PieceType>(index % kPieceTypeIndices)};
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] constexpr std::size_t index() const { return static_cast<std::size_t>(code_); }
    [[nodiscard]] constexpr Colour colour() const {
        return static_cast<Colour>(index() / kPieceTypeIndices);
    }
    [[nodiscard]] constexpr PieceType type() const {
        return static_cast<PieceType>(index() % kPieceTypeIndices);
    }
    /// The FEN letter, or '.' for no piece.
    [[nodiscard]] constexpr char letter() const { return kLetters[index()]; }

    constexpr explicit operator bool() const { return index() != 0; }
    constexpr bool operator==(const Piece&) const = default;

private:
    static constexpr std::string_view kLetters = ".KABNRCP.kabnrcp";
    static constexpr std::string_view kOtherLetters = ".KAEHRCP.kaehrcp";

    // An enum, because a store through a plain byte may alias anything and forces reloads.
    enum class Code : std::uint8_t {};
    Code code_{};
};

}  // namespace chuhe
