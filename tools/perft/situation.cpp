#include "tools/perft/situation.h"

#include <fmt/format.h>

#include <array>
#include <string_view>

#include "bitboard/attacks.h"

namespace chuhe::deep_perft {
namespace {

constexpr std::array<std::string_view, 3> kSides{"ahead", "on the rank", "behind"};

std::size_t shift_of(PieceType type, std::size_t side) {
    return 2 * ((index_of(type) * kSides.size()) + side);
}

std::string attackers_text(std::string_view lead, Situation::Attackers attackers) {
    std::string text;
    for (const PieceType type : kPieceTypes) {
        for (std::size_t side = 0; side < kSides.size(); ++side) {
            for (auto count = (attackers >> shift_of(type, side)) & 3; count > 0; --count) {
                text += fmt::format("{} a {} {}", text.empty() ? lead : " and", name_of(type),
                                    kSides[side]);
            }
        }
    }
    return text;
}

}  // namespace

Situation Situation::of(Position position, Move move) {
    const Piece piece = position.at(move.from());
    const Colour us = piece.colour();
    const auto checkers_but = [&](Bitboard known) {
        const int rank = position.general(us).rank_for(us);
        Attackers attackers = 0;
        for (const Square square : checkers(position, us).without(known)) {
            const int ahead = square.rank_for(us) - rank;
            attackers += Attackers{1} << shift_of(position.at(square).type(),
                                                  std::size_t{ahead <= 0} + std::size_t{ahead < 0});
        }
        return attackers;
    };
    Situation found{piece.type(), static_cast<bool>(position.at(move.to())), checkers_but({})};
    if (piece.type() != PieceType::General) {
        const Bitboard checking = checkers(position, us);
        position.lift(move.from());
        found.pins = checkers_but(checking);
        position.put(piece, move.from());
    }
    position.make(move);
    found.left = checkers_but({});
    return found;
}

std::string Situation::text() const {
    const bool is_explained = left == checks || left == pins;
    return fmt::format("the {} may {}{}{}{}{}", name_of(mover), left == 0 ? "" : "not ",
                       takes ? "take" : "move", attackers_text(", in check from", checks),
                       attackers_text(", pinned by", pins),
                       attackers_text(", leaving a check from", is_explained ? 0 : left));
}

std::string rule_for(const Position& position, Move move) {
    const Colour us = position.side_to_move();
    const Piece piece = position.at(move.from());
    if (!position.pieces(us).contains(move.from())) {
        return fmt::format("{}: only its own pieces move", name_of(us));
    }
    return targets_of(position, piece, move.from()).without(position.pieces(us)).contains(move.to())
               ? fmt::format("{}: {}", name_of(us), Situation::of(position, move).text())
               : fmt::format("{}: where the {} can go", name_of(us), name_of(piece.type()));
}

}  // namespace chuhe::deep_perft
