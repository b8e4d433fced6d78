// Writes a review into the game that it is of.
#pragma once

#include <cstddef>
#include <string>

#include "engine/notation/notation.h"
#include "records/game_tree.h"
#include "records/review/review.h"

namespace chuhe {

/// The most plies of a better line that are shown. The rest of a short search's line is a guess.
inline constexpr std::size_t kLongestBetterLine = 8;

/// Takes out the note that annotate() wrote, and the mark that the note says it added. What is left
/// is a person's.
void remove_review(Notes& notes);

/// Gives each reviewed move of the main line its score, each fault a mark and the better line as a
/// variation, and the game a summary. The players' own comments, marks and variations stay; the
/// notes of an earlier review are replaced. `notation` is for moves named in comments.
void annotate(GameTree& game, const Review& review, Notation notation = Notation::Iccs);

/// Such as "40 moves, 22 best, 3 inaccuracies, 1 mistake, 0 blunders, 2.1% lost a move, 81%
/// accuracy".
[[nodiscard]] std::string summary_text(const SideSummary& summary);

/// Such as "+35" or "Black mates in 3".
[[nodiscard]] std::string red_score_text(Score score_for_red);

}  // namespace chuhe
