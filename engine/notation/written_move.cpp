#include "engine/notation/written_move.h"

#include <fmt/format.h>

#include "engine/notation/notation.h"
#include "support/refuse.h"
#include "support/text.h"

namespace chuhe {
namespace {

using Spelling = FileMove::Spelling;

/// Null for a PointMove.
const FileMove* file_move_of(const WrittenMove& written, Conventions conventions) {
    if (const auto* const twofold = std::get_if<TwofoldMove>(&written)) {
        return conventions.vietnamese ? &twofold->vietnamese : &twofold->wxf;
    }
    return std::get_if<FileMove>(&written);
}

std::string why_none_fits(const Position& position, const WrittenMove& written,
                          Conventions conventions) {
    PieceType type = PieceType::Soldier;
    if (const FileMove* const file_move = file_move_of(written, conventions)) {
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

std::string list_candidates(const Position& position, Spelling spelling, const MoveList& moves) {
    // In the order of FileMove::Spelling.
    constexpr std::array kSpelledAs{Notation::Chinese, Notation::Wxf, Notation::Vietnamese};
    const Notation notation = kSpelledAs.at(static_cast<std::size_t>(spelling));
    std::string list;
    for (const Move move : moves) {
        list += fmt::format("{}{} ({})", list.empty() ? "" : " or ", move.text(),
                            move_text(position, move, notation));
    }
    return list;
}

}  // namespace

bool looks_black(const WrittenMove& move) {
    const FileMove* const file_move = file_move_of(move, {});
    return file_move != nullptr && file_move->looks_black;
}

void ConventionClues::note(const WrittenMove& move) {
    if (const auto* const file_move = std::get_if<FileMove>(&move)) {
        conventions_.equals_sign |= file_move->has_equals_sign;
        wxf_moves_ += file_move->is_wxf() ? 1U : 0U;
        vietnamese_moves_ += file_move->spelling == Spelling::Vietnamese ? 1U : 0U;
    } else if (const auto* const point = std::get_if<PointMove>(&move)) {
        has_points_ = true;
        conventions_.algebraic |= !point->may_be_coordinates();
        has_rank_zero_ |= point->to_rank == 0 || point->from_rank == 0;
        has_rank_ten_ |= point->to_rank == 10 || point->from_rank == 10;
        has_bare_soldier_ |= point->type == PieceType::None && !point->from_rank;
        conventions_.soldier_letter |= point->type == PieceType::Soldier;
    } else {
        has_twofold_ = true;
    }
}

std::vector<int> ConventionClues::first_ranks(Coordinates coordinates) const {
    if (has_rank_ten_ && !has_rank_zero_) {
        return {1, 0};
    }
    if (!has_points_ || has_rank_zero_ || has_bare_soldier_ ||
        (!conventions_.algebraic && coordinates == Coordinates::AssumeIccs)) {
        return {0};
    }
    // PyChess gives soldiers a letter, and WinBoard does not.
    return conventions_.soldier_letter ? std::vector{1, 0} : std::vector{0, 1};
}

std::vector<Conventions> ConventionClues::conventions(Coordinates coordinates) const {
    std::vector<Conventions> all;
    for (const int first_rank : first_ranks(coordinates)) {
        Conventions next = conventions_;
        next.first_rank = first_rank;
        next.vietnamese = vietnamese_moves_ > wxf_moves_;
        all.push_back(next);
        if (are_twofold()) {
            next.vietnamese = true;
            all.push_back(next);
        }
    }
    return all;
}

Move find_move(const Position& position, const WrittenMove& written, Conventions conventions,
               std::string_view text, std::size_t ply) {
    const FileMove* const file_move = file_move_of(written, conventions);
    if (file_move != nullptr &&
        file_move->spelling == (conventions.vietnamese ? Spelling::Wxf : Spelling::Vietnamese)) {
        refuse("{} at ply {} is not {}, as the game's other moves are", in_quotes(text), ply,
               conventions.vietnamese ? "Vietnamese" : "WXF");
    }
    const MoveList moves =
        file_move ? moves_that_fit(position, *file_move, conventions.equals_sign)
                  : moves_that_fit(position, std::get<PointMove>(written), conventions);
    if (moves.size() == 1) {
        return moves[0];
    }
    if (moves.empty()) {
        refuse("illegal move {} at ply {}: {}", text, ply,
               why_none_fits(position, written, conventions));
    }
    refuse("ambiguous move {} at ply {}: it could be {}", text, ply,
           list_candidates(position, file_move ? file_move->spelling : Spelling::Wxf, moves));
}

std::string not_a_move(std::string_view text, std::size_t ply) {
    return fmt::format("{} at ply {} is not a move like h2e2, C2.5, Che2 or 炮二平五",
                       in_quotes(text), ply);
}

}  // namespace chuhe
