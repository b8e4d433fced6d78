#include "engine/notation/written_move.h"

#include <fmt/format.h>

#include "engine/game.h"
#include "support/error.h"
#include "support/text.h"

namespace chuhe {
namespace {

std::string why_none_fits(const Position& position, const WrittenMove& written,
                          Conventions conventions) {
    PieceType type = PieceType::Soldier;
    if (const auto* const file_move = std::get_if<FileMove>(&written)) {
        type = file_move->type;
    } else if (const auto& point = std::get<PointMove>(written); point.may_be_coordinates()) {
        const std::optional<Move> move = point.coordinates(conventions.first_rank);
        if (!move) {
            return fmt::format("ranks run from {} to {} here", conventions.first_rank,
                               conventions.first_rank + kRanks - 1);
        }
        return (conventions.first_rank == 0 ? "" : "in ICCS it is " + move->text() + ", and ") +
               why_illegal(position, *move);
    } else if (point.type != PieceType::None && point.lead != PointMove::Lead::RatherFile) {
        type = point.type;
    }
    return fmt::format("no {} of {}'s can make it", name_of(type),
                       name_of(position.side_to_move()));
}

std::string list_candidates(const Position& position, const WrittenMove& written,
                            const MoveList& moves) {
    const auto* const file_move = std::get_if<FileMove>(&written);
    const bool chinese = file_move != nullptr && !file_move->is_wxf;
    std::string list;
    for (const Move move : moves) {
        list += fmt::format(
            "{}{} ({})", list.empty() ? "" : " or ", move.text(),
            chinese ? chinese_text(position, move, Script::Simplified) : wxf_text(position, move));
    }
    return list;
}

}  // namespace

void ConventionClues::note(const WrittenMove& move) {
    const auto* const point = std::get_if<PointMove>(&move);
    if (point == nullptr) {
        conventions_.equals_sign |= std::get<FileMove>(move).has_equals_sign;
        return;
    }
    has_points_ = true;
    conventions_.algebraic |= !point->may_be_coordinates();
    has_rank_zero_ |= point->to_rank == 0 || point->from_rank == 0;
    has_rank_ten_ |= point->to_rank == 10 || point->from_rank == 10;
    has_bare_soldier_ |= point->type == PieceType::None && !point->from_rank;
    conventions_.soldier_letter |= point->type == PieceType::Soldier;
}

std::vector<Conventions> ConventionClues::conventions(Coordinates coordinates) const {
    const Conventions from_zero = conventions_;
    Conventions from_one = conventions_;
    from_one.first_rank = 1;
    if (has_rank_ten_ && !has_rank_zero_) {
        return {from_one, from_zero};
    }
    if (!has_points_ || has_rank_zero_ || has_bare_soldier_ ||
        (!conventions_.algebraic && coordinates == Coordinates::AssumeIccs)) {
        return {from_zero};
    }
    // PyChess gives soldiers a letter, and WinBoard does not.
    return conventions_.soldier_letter ? std::vector{from_one, from_zero}
                                       : std::vector{from_zero, from_one};
}

Move find_move(const Position& position, const WrittenMove& written, Conventions conventions,
               std::string_view text, std::size_t ply) {
    const auto* const file_move = std::get_if<FileMove>(&written);
    const MoveList moves =
        file_move ? moves_that_fit(position, *file_move, conventions.equals_sign)
                  : moves_that_fit(position, std::get<PointMove>(written), conventions);
    if (moves.size() == 1) {
        return moves[0];
    }
    if (moves.empty()) {
        throw InputError{fmt::format("illegal move {} at ply {}: {}", text, ply,
                                     why_none_fits(position, written, conventions))};
    }
    throw InputError{fmt::format("ambiguous move {} at ply {}: it could be {}", text, ply,
                                 list_candidates(position, written, moves))};
}

std::string not_a_move(std::string_view text, std::size_t ply) {
    return fmt::format("{} at ply {} is not a move like h2e2, C2.5, Che2 or 炮二平五",
                       in_quotes(text), ply);
}

}  // namespace chuhe
