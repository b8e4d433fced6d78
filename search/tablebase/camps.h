#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "bitboard/position.h"

namespace chuhe::tablebase {

/// Where one side's general and guards stand, as bits of that side's word.
struct Camp {
    Word general = 0;
    Word advisors = 0;
    Word elephants = 0;

    [[nodiscard]] static Camp of(const Position& position, Colour side) {
        return {position.pieces(side, PieceType::General).half(side),
                position.pieces(side, PieceType::Advisor).half(side),
                position.pieces(side, PieceType::Elephant).half(side)};
    }
    [[nodiscard]] Word points() const { return general | advisors | elephants; }
};

/// Every camp with so many advisors and elephants, numbered. Camps that differ only in their
/// elephants are neighbours, which gives a table long runs of one result.
class Camps {
public:
    using Number = std::uint16_t;

    [[nodiscard]] static const Camps& with(int advisors, int elephants);

    [[nodiscard]] std::size_t size() const { return camps_.size(); }
    [[nodiscard]] const Camp& operator[](std::size_t number) const { return camps_[number]; }
    /// `camp` is one of these.
    [[nodiscard]] Number number_of(const Camp& camp) const { return numbers_[code_of(camp)]; }
    [[nodiscard]] Number mirror_of(std::size_t number) const { return mirrors_[number]; }

    // Of a camp and its mirror image, the one with the lower number is upright. These count those.
    [[nodiscard]] bool is_upright(std::size_t number) const { return number <= mirrors_[number]; }
    [[nodiscard]] std::size_t upright_size() const { return uprights_.size(); }
    [[nodiscard]] Number upright(std::size_t place) const { return uprights_[place]; }
    /// For either image.
    [[nodiscard]] Number upright_place_of(std::size_t number) const { return places_[number]; }

private:
    Camps(int advisors, int elephants);
    [[nodiscard]] static std::size_t code_of(const Camp& camp);

    std::vector<Camp> camps_;
    /// By code_of().
    std::vector<Number> numbers_;
    std::vector<Number> mirrors_;
    std::vector<Number> uprights_;
    std::vector<Number> places_;
};

}  // namespace chuhe::tablebase
