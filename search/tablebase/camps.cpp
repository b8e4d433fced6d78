#include "search/tablebase/camps.h"

#include <array>

#include "bitboard/placement.h"

namespace chuhe::tablebase {
namespace {

constexpr Word home_points_of(PieceType type) {
    Word points = 0;
    for (const Square square : kSquares) {
        points |= Word{can_stand_on({Colour::Red, type}, square)} << square.bit();
    }
    return points;
}

constexpr Word kGeneralPoints = home_points_of(PieceType::General);
constexpr Word kAdvisorPoints = home_points_of(PieceType::Advisor);
constexpr Word kElephantPoints = home_points_of(PieceType::Elephant);

/// The subsets of `points` with `count` members, in rising order.
std::vector<Word> subsets_of(Word points, int count) {
    std::vector<Word> subsets;
    Word subset = 0;
    do {
        if (count_bits(subset) == count) {
            subsets.push_back(subset);
        }
        subset = (subset - points) & points;
    } while (subset != 0);
    return subsets;
}

Word mirrored_word(Word points) {
    Word mirrored = 0;
    Bitboard{points, 0}.for_each(
        [&mirrored](Square square) { mirrored |= Word{1} << square.mirrored().bit(); });
    return mirrored;
}

/// A bit for each of `points`, side by side.
std::size_t packed(Word pieces, Word points) {
    std::size_t bits = 0;
    for (; pieces != 0; pieces = without_lowest_bit(pieces)) {
        bits |= std::size_t{1} << count_bits(points & (pieces - 1) & ~pieces);
    }
    return bits;
}

}  // namespace

std::size_t Camps::code_of(const Camp& camp) {
    const auto general = static_cast<std::size_t>(count_bits(kGeneralPoints & (camp.general - 1)));
    return (general << 12U) | (packed(camp.advisors, kAdvisorPoints) << 7U) |
           packed(camp.elephants, kElephantPoints);
}

Camps::Camps(int advisors, int elephants) : numbers_(std::size_t{9} << 12U) {
    for (const Word general : subsets_of(kGeneralPoints, 1)) {
        for (const Word advisor_points : subsets_of(kAdvisorPoints & ~general, advisors)) {
            for (const Word elephant_points : subsets_of(kElephantPoints & ~general, elephants)) {
                const Camp camp{general, advisor_points, elephant_points};
                numbers_[code_of(camp)] = static_cast<Number>(camps_.size());
                camps_.push_back(camp);
            }
        }
    }
    for (const Camp& camp : camps_) {
        const auto number = static_cast<Number>(mirrors_.size());
        mirrors_.push_back(number_of({mirrored_word(camp.general), mirrored_word(camp.advisors),
                                      mirrored_word(camp.elephants)}));
        places_.push_back(is_upright(number) ? static_cast<Number>(uprights_.size())
                                             : places_[mirrors_.back()]);
        if (is_upright(number)) {
            uprights_.push_back(number);
        }
    }
}

const Camps& Camps::with(int advisors, int elephants) {
    static const std::array<Camps, 9> all{Camps{0, 0}, Camps{0, 1}, Camps{0, 2},
                                          Camps{1, 0}, Camps{1, 1}, Camps{1, 2},
                                          Camps{2, 0}, Camps{2, 1}, Camps{2, 2}};
    return all.at((3 * static_cast<std::size_t>(advisors)) + static_cast<std::size_t>(elephants));
}

}  // namespace chuhe::tablebase
