#include "search/tablebase/material.h"

#include <algorithm>

#include "support/error.h"
#include "support/text.h"

namespace chuhe::tablebase {

Material Material::parse(std::string_view name) {
    const auto refuse = [name](const std::string& cause) {
        throw InputError{"there is no table " + in_quotes(name) + ": " + cause};
    };
    const std::string form =
        "name each side's pieces after a K for its general, as in KRKAABB, with the letters R "
        "(chariot), N (horse), C (cannon), P (soldier), A (advisor) and B (elephant)";
    Material material;
    Material swapped;
    int generals = 0;
    for (const char letter : name) {
        const PieceType type = Piece::from_letter(letter).value_or(Piece{}).type();
        generals += type == PieceType::General ? 1 : 0;
        if (type == PieceType::None || generals == 0 || generals > 2) {
            refuse(form);
        }
        const Colour side = generals == 1 ? Colour::Red : Colour::Black;
        ++swapped.counts_[Piece{opposite(side), type}.index()];
        if (++material.counts_[Piece{side, type}.index()] > count_in_set(type)) {
            refuse("a side has at most " + std::to_string(count_in_set(type)) + " " +
                   std::string{name_of(type)} + "s");
        }
    }
    if (generals != 2) {
        refuse(form);
    }
    if (material.attackers() > 0 && swapped.attackers() > 0) {
        refuse(
            "both sides have attackers, and then the result can depend on the repetition rules for "
            "perpetual check and chase, which a table does not know");
    }
    material = material.attackers() > 0 ? material : swapped;
    if (material.attackers() == 0) {
        refuse("neither side has an attacker, so the game is drawn");
    }
    if (material.attackers() > kMostAttackers) {
        refuse("with more than " + std::to_string(kMostAttackers) +
               " attackers it would not fit in any memory");
    }
    return material;
}

Material Material::of(const Position& position, Colour armed) {
    Material material;
    const auto take = [&](Colour side, PieceType type) {
        material.counts_[Piece{side == armed ? Colour::Red : Colour::Black, type}.index()] =
            static_cast<std::uint8_t>(position.pieces(side, type).count());
    };
    for (const PieceType type : kPieceTypes) {
        take(Colour::Red, type);
        take(Colour::Black, type);
    }
    return material;
}

int Material::attackers() const {
    int total = 0;
    for (const PieceType type : kAttackerTypes) {
        total += count({Colour::Red, type});
    }
    return total;
}

std::string Material::name() const {
    std::string name;
    for (const Colour side : kColours) {
        for (const char letter : std::string_view{"KRNCPAB"}) {
            name.append(counts_[Piece{side, Piece::from_letter(letter)->type()}.index()], letter);
        }
    }
    return name;
}

std::vector<Material> Material::after_captures() const {
    // The armed side's guards stay at home, where nothing can take them.
    std::vector<Piece> victims{{Colour::Black, PieceType::Advisor},
                               {Colour::Black, PieceType::Elephant}};
    for (const PieceType type : kAttackerTypes) {
        victims.emplace_back(Colour::Red, type);
    }
    std::vector<Material> sets;
    for (const Piece victim : victims) {
        Material rest = *this;
        if (rest.counts_[victim.index()]-- > 0 && rest.attackers() > 0) {
            sets.push_back(rest);
        }
    }
    return sets;
}

}  // namespace chuhe::tablebase
