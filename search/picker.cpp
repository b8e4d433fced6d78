#include "search/picker.h"

#include <utility>

#include "bitboard/attacks.h"
#include "bitboard/movegen.h"
#include "search/parameters.h"

namespace chuhe {

void MovePicker::rank_captures() {
    ranked_.assign(legal_captures(position_),
                   [this](Move move) { return capture_rank(position_, history_, move); });
}

[[gnu::flatten]] void MovePicker::rank_quiets() {
    MoveHistory::prefetch(position_.side_to_move(), context_);
    policy_.read(position_);
    const MoveTraits traits{position_};
    unsafe_points_ = traits.attacked_points();
    int likeliest = INT16_MIN;
    ranked_.assign(
        legal_quiets(position_), [&position = position_, &history = history_, &policy = policy_,
                                  &traits, &likeliest, context = context_](Move move) {
            const int logit = policy.logit(traits, position.at(move.from()), move);
            likeliest = std::max(likeliest, logit);
            return history.quiet(position, move, context) + (logit * param::policy_weight);
        });
    // A logit means something only beside the others.
    merit_offset_ = (param::policy_lead - likeliest) * param::policy_weight;
}

void MovePicker::rank_by_history(const MoveList& moves) {
    ranked_.assign(moves, [this](Move move) { return history_.quiet(position_, move, context_); });
}

void MovePicker::rank_quiet_checks() {
    const AttackingPoints checks{position_, position_.general(opposite(position_.side_to_move()))};
    MoveList moves;
    for (const auto& [type, checking] : {std::pair{PieceType::Chariot, checks.chariot},
                                         {PieceType::Cannon, checks.cannon},
                                         {PieceType::Horse, checks.horse},
                                         {PieceType::Soldier, checks.soldier}}) {
        const Piece piece{position_.side_to_move(), type};
        const Bitboard points = checking.without(position_.occupied());
        for (const Square from : position_.pieces(piece.colour(), type)) {
            for (const Square to : targets_of(position_, piece, from) & points) {
                if (const Move move{from, to}; is_legal(position_, move)) {
                    moves.push_back(move);
                }
            }
        }
    }
    rank_by_history(moves);
    merit_offset_ = param::quiet_check_bonus;
}

Move MovePicker::next() {
    switch (stage_) {
        case Stage::TtMove:
            stage_ = Stage::RankCaptures;
            if (tt_move_) {
                return tt_move_;
            }
            [[fallthrough]];
        case Stage::RankCaptures:
            rank_captures();
            unsafe_points_ = {};
            stage_ = Stage::GoodCaptures;
            [[fallthrough]];
        case Stage::GoodCaptures:
            while (const Move move = ranked_.take_best().move) {
                if (move == tt_move_) {
                    continue;
                }
                if (see_at_least(position_, move, 0)) {
                    merit_ = history_.capture(position_, move);
                    return move;
                }
                bad_captures_.push_back(move);
            }
            [[fallthrough]];
        case Stage::Killer:
            stage_ = Stage::RankQuiets;
            unsafe_points_ = Bitboard::all();
            if (!skips_quiets_ && killer_ && killer_ != tt_move_ && is_legal(position_, killer_) &&
                !position_.at(killer_.to())) {
                merit_ = history_.quiet(position_, killer_, context_);
                return killer_;
            }
            [[fallthrough]];
        case Stage::RankQuiets:
            if (!skips_quiets_) {
                switch (quiets_) {
                    case Quiets::ByPolicy: rank_quiets(); break;
                    case Quiets::ByHistory: rank_by_history(legal_quiets(position_)); break;
                    case Quiets::OnlyChecks: rank_quiet_checks(); break;
                }
                upcoming_ = ranked_.take_best();
            }
            stage_ = Stage::Quiets;
            [[fallthrough]];
        case Stage::Quiets:
            while (upcoming_.move && !skips_quiets_) {
                const auto [move, score] = std::exchange(upcoming_, ranked_.take_best());
                if (move != tt_move_ && move != killer_) {
                    merit_ = score + merit_offset_;
                    return move;
                }
            }
            stage_ = Stage::BadCaptures;
            unsafe_points_ = Bitboard::all();
            [[fallthrough]];
        case Stage::BadCaptures: break;
    }
    if (skips_bad_captures_ || next_bad_capture_ == bad_captures_.size()) {
        return Move{};
    }
    const Move move = bad_captures_[next_bad_capture_++];
    merit_ = history_.capture(position_, move);
    return move;
}

}  // namespace chuhe
