#include "records/review/annotation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string_view>

namespace chuhe {
namespace {

/// Sets the engine's words apart from the players', so that a later review can find them.
constexpr std::string_view kNoteStart = "[Chuhe: ";

void add_note(Notes& notes, std::string_view note) {
    append_comment(notes.comment, fmt::format("{}{}]", kNoteStart, note));
}

Mark mark_for(Judgement fault) {
    if (fault == Judgement::Blunder) {
        return Mark::Blunder;
    }
    return fault == Judgement::Mistake ? Mark::Mistake : Mark::Dubious;
}

/// Adds nothing if the game has a variation with the same first move already.
void add_better_line(GameTree& game, GameTree::Node played, Position position,
                     const std::vector<Move>& line) {
    for (auto other = game.alternative(played); other; other = game.alternative(*other)) {
        if (game.move(*other) == line.front()) {
            return;
        }
    }
    GameTree::Node node = game.parent(played);
    const std::size_t room =
        std::min(Game::kMaxPlies - game.ply(node), GameTree::kMaxMoves - game.size());
    for (const Move move :
         std::span{line}.first(std::min({line.size(), kLongestBetterLine, room}))) {
        node = game.add(node, position, move);
        position.make(move);
    }
}

std::string counted(int count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
}

}  // namespace

void remove_review(Notes& notes) {
    const std::size_t start = notes.comment.rfind(kNoteStart);
    const std::size_t end = notes.comment.find(']', start);
    if (end == std::string::npos) {
        return;
    }
    const std::string_view note = std::string_view{notes.comment}.substr(start, end - start);
    std::erase_if(notes.marks, [note](Mark mark) {
        return note.find(fmt::format("({})", text_of(mark))) != std::string_view::npos;
    });
    const std::size_t from = start > 0 && notes.comment[start - 1] == ' ' ? start - 1 : start;
    notes.comment.erase(from, end + 1 - from);
}

void annotate(GameTree& game, const Review& review, Notation notation) {
    if (review.moves.empty()) {
        return;
    }
    // From every node, so that a review that was stopped is not mixed with an earlier one.
    for (std::uint32_t node = 0; node <= game.size(); ++node) {
        remove_review(game.notes(GameTree::Node{node}));
    }
    const std::vector<GameTree::Node> line = game.main_line();
    Position position = game.start();
    for (std::size_t index = 0; index < std::min(review.moves.size(), line.size()); ++index) {
        const MoveReview& move = review.moves[index];
        Notes& notes = game.notes(line[index]);
        std::string note = move.score == Score::mate_in(1)
                               ? fmt::format("{} has won", name_of(move.mover))
                               : red_score_text(move.score_for_red());
        if (move.leaves_book) {
            note += ", leaves the book";
        }
        if (move.is_fault()) {
            note += fmt::format(", {}", name_of(move.judgement));
            if (std::ranges::none_of(notes.marks,
                                     [](Mark mark) { return mark <= Mark::Dubious; })) {
                notes.marks.insert(notes.marks.begin(), mark_for(move.judgement));
                note += fmt::format(" ({})", text_of(notes.marks.front()));
            }
            note += fmt::format(
                "; best was {}, {}", move_text(position, move.best.moves.front(), notation),
                red_score_text(move.mover == Colour::Red ? move.best.score : -move.best.score));
        }
        add_note(notes, note);
        if (move.is_fault()) {
            add_better_line(game, line[index], position, move.best.moves);
        }
        position.make(game.move(line[index]));
    }

    add_note(game.notes(GameTree::kRoot),
             fmt::format(
                 "scores are for Red{}.\nRed: {}.\nBlack: {}.",
                 review.complete ? "" : fmt::format("; stopped after ply {}", review.moves.size()),
                 summary_text(review.summary(Colour::Red)),
                 summary_text(review.summary(Colour::Black))));
}

std::string summary_text(const SideSummary& summary) {
    return fmt::format("{}, {} best, {}, {}, {}, {:.1f}% lost a move, {:.0f}% accuracy",
                       counted(summary.moves, "move", "moves"), summary.best_moves,
                       counted(summary.inaccuracies, "inaccuracy", "inaccuracies"),
                       counted(summary.mistakes, "mistake", "mistakes"),
                       counted(summary.blunders, "blunder", "blunders"), 100 * summary.mean_loss,
                       100 * summary.accuracy());
}

std::string red_score_text(Score score_for_red) {
    const std::string_view winner = name_of(score_for_red.is_win() ? Colour::Red : Colour::Black);
    if (const std::optional<int> moves = score_for_red.moves_to_mate()) {
        return fmt::format("{} mates in {}", winner, std::abs(*moves));
    }
    return score_for_red.is_decisive() ? fmt::format("{} wins by rule", winner)
                                       : fmt::format("{:+}", score_for_red.points());
}

}  // namespace chuhe
