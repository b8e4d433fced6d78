#include "records/review/review.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace chuhe {
namespace {

/// Nothing if the searches were stopped, for their scores would then be too shallow to judge by.
std::optional<MoveReview> review_move(Analyst& engine, const Game& game, Move move, Limits limits,
                                      const std::stop_token& stop_token) {
    const Report report = engine.search(game, limits, {}, stop_token);
    if (stop_token.stop_requested() || report.lines.empty()) {
        return std::nullopt;
    }
    MoveReview review{.move = move,
                      .mover = game.position().side_to_move(),
                      .score = report.score(),
                      .best = report.lines.front(),
                      .depth = report.depth,
                      .remarks = report.remarks};
    if (report.best_move() == move) {
        return review;
    }

    // Both moves are scored from the same position and to the same depth, so that the difference is
    // theirs and not the horizon's.
    limits.only_moves = {move};
    if (!report.score().is_decisive() && report.depth > 0) {
        limits.depth = report.depth;
    }
    const Report played = engine.search(game, limits, {}, stop_token);
    if (stop_token.stop_requested() || played.lines.empty()) {
        return std::nullopt;
    }
    review.remarks.insert(review.remarks.end(), played.remarks.begin(), played.remarks.end());
    review.score = played.score();
    if (review.score >= review.best.score) {
        review.best = played.lines.front();
    } else {
        review.lost_chance = winning_chance(review.best.score) - winning_chance(review.score);
        review.judgement = judge_scores(review.best.score, review.score);
    }
    return review;
}

Limits deepened(Limits limits) {
    constexpr int kFactor = 10;
    constexpr int kPlies = 4;
    limits.depth = limits.depth ? std::optional{std::min(*limits.depth + kPlies, kMaxSearchDepth)}
                                : std::nullopt;
    limits.nodes = limits.nodes ? std::optional{std::max(*limits.nodes, *limits.nodes * kFactor)}
                                : std::nullopt;
    limits.move_time = limits.move_time ? std::optional{*limits.move_time * kFactor} : std::nullopt;
    return limits;
}

/// What the book has for a move. Where the flanks are alike, that includes its mirror image.
std::optional<BookMove> listing_of(const BookEntry& entry, const Position& position, Move move) {
    const bool symmetric = position.setup() == position.setup().mirrored();
    std::optional<BookMove> found;
    for (const BookMove& listed : entry.moves) {
        if (listed.move != move && (!symmetric || listed.move != move.mirrored())) {
            continue;
        }
        if (found) {
            found->counts += listed.counts;
        } else {
            found = listed;
        }
    }
    return found;
}

/// Whether practice speaks for a move more than a short search can speak against it. A book with no
/// results has only its maker's word.
bool is_well_played(const BookMove& move) {
    constexpr std::uint64_t kEnoughGames = 5;
    const std::uint64_t games = move.counts.games();
    const bool scores_a_quarter = 2 * move.counts.half_points() >= games;
    return games == 0 ? move.score > 0
                      : move.score >= 0 && games >= kEnoughGames && scores_a_quarter;
}

/// `earlier` are the game's moves so far.
void consult(const Book& book, const Position& position, const std::vector<MoveReview>& earlier,
             MoveReview& review) {
    const BookEntry entry = book.look_up(position);
    const std::optional<BookMove> listed = listing_of(entry, position, review.move);
    review.is_in_book = listed.has_value();
    review.leaves_book =
        !listed && (earlier.empty() ? !entry.moves.empty()
                                    : std::ranges::all_of(earlier, &MoveReview::is_in_book));
    if (listed && is_well_played(*listed)) {
        review.lost_chance = 0;
        review.judgement = std::min(review.judgement, Judgement::Good);
    }
}

/// A search copies the moves so far and looks through them for repetitions, which would make a
/// review quadratic. Within the move limit, no position can come back after this many plies.
constexpr std::size_t kRememberedPlies = 200;

void forget_early_moves(Game& game) {
    Game recent = game;
    recent.cut_to(game.moves().size() - kRememberedPlies);
    recent = Game{recent.position(), recent.counters(), game.rules()};
    for (const Move move : game.moves().last(kRememberedPlies)) {
        recent.play(move);
    }
    game = std::move(recent);
}

}  // namespace

std::string_view name_of(Judgement judgement) {
    constexpr std::array<std::string_view, 5> kNames{"best", "good", "inaccuracy", "mistake",
                                                     "blunder"};
    return kNames[static_cast<std::size_t>(judgement)];
}

Judgement judge_loss(double lost_chance) {
    if (lost_chance >= 0.2) {
        return Judgement::Blunder;
    }
    if (lost_chance >= 0.12) {
        return Judgement::Mistake;
    }
    return lost_chance >= 0.06 ? Judgement::Inaccuracy : Judgement::Good;
}

Judgement judge_scores(Score best, Score played) {
    // A longer mate may come and go with the search's horizon.
    constexpr int kShortMatePlies = 6;
    // About a chariot behind.
    constexpr Score kHopeless{-700};
    const auto is_short_mate = [](Score score) {
        return score.is_mate() && score.plies_to_mate() <= kShortMatePlies;
    };
    const Judgement by_chance = judge_loss(winning_chance(best) - winning_chance(played));
    if (best.is_win() && is_short_mate(best)) {
        return std::max(by_chance, played.is_win() ? Judgement::Inaccuracy : Judgement::Mistake);
    }
    if (played.is_loss() && best > kHopeless) {
        return Judgement::Blunder;
    }
    return is_short_mate(played) && played.is_loss() && !best.is_loss() ? Judgement::Inaccuracy
                                                                        : by_chance;
}

SideSummary Review::summary(Colour side) const {
    SideSummary summary;
    for (const MoveReview& move : moves) {
        if (move.mover == side) {
            ++summary.moves;
            summary.best_moves += move.judgement == Judgement::Best ? 1 : 0;
            summary.inaccuracies += move.judgement == Judgement::Inaccuracy ? 1 : 0;
            summary.mistakes += move.judgement == Judgement::Mistake ? 1 : 0;
            summary.blunders += move.judgement == Judgement::Blunder ? 1 : 0;
            summary.mean_loss += (move.lost_chance - summary.mean_loss) / summary.moves;
        }
    }
    return summary;
}

Review review_game(Analyst& engine, const Book& book, const Game& game, const Limits& limits,
                   const ReviewProgress& on_progress, const std::stop_token& stop_token) {
    engine.new_game();
    Review review;
    Game so_far{game.start_position(), game.start_counters(), game.rules()};
    for (const Move move : game.moves()) {
        std::optional<MoveReview> next = review_move(engine, so_far, move, limits, stop_token);
        if (next && next->judgement >= Judgement::Mistake) {
            next = review_move(engine, so_far, move, deepened(limits), stop_token);
        }
        if (!next) {
            return review;
        }
        consult(book, so_far.position(), review.moves, *next);
        review.moves.push_back(*next);
        so_far.play(move);
        if (so_far.moves().size() == 2 * kRememberedPlies) {
            forget_early_moves(so_far);
        }
        if (on_progress) {
            on_progress(*next, review.moves.size(), game.moves().size());
        }
    }
    review.complete = true;
    return review;
}

}  // namespace chuhe
