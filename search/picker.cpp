#include "search/picker.h"

#include "bitboard/attacks.h"
#include "bitboard/movegen.h"
#include "search/parameters.h"

namespace chuhe {

void MovePicker::rank_captures() {
    ranked_.assign(legal_captures(node_.position), [this](Move move) {
        prefetch(move);
        return capture_rank(node_.position, node_.history, move);
    });
}

[[gnu::flatten]] void MovePicker::rank_quiets() {
    const Position& position = node_.position;
    const MoveHistory& history = node_.history;
    const Continuations context = node_.context;
    PolicyReader& policy = node_.policy;
    MoveHistory::prefetch(position.side_to_move(), context);
    policy.read(position);
    const MoveTraits traits{position, attacks()};
    unsafe_points_ = attacks().of(opposite(position.side_to_move())).all;
    const MoveList moves = legal_quiets(position);
    int likeliest = INT16_MIN;
    ranked_.assign([&](auto add) {
        // A piece's moves are listed together, and share all that depends on where it stands.
        for (const Move* move = moves.begin(); move != moves.end();) {
            const Square from = move->from();
            const Piece mover = position.at(from);
            const auto logit_to = policy.logits_of(traits, mover, from);
            do {
                const int logit = logit_to(move->to());
                likeliest = std::max(likeliest, logit);
                add(*move, history.quiet(mover, from, move->to(), context) +
                               (logit * param::policy_weight));
                ++move;
            } while (move != moves.end() && move->from() == from);
        }
    });
    // A logit means something only beside the others.
    merit_offset_ = (param::policy_lead - likeliest) * param::policy_weight;
}

void MovePicker::rank_by_history(const MoveList& moves) {
    ranked_.assign(moves, [this](Move move) {
        return node_.history.quiet(node_.position, move, node_.context);
    });
}

void MovePicker::rank_quiet_checks() {
    using enum PieceType;
    const Position& position = node_.position;
    const Colour us = position.side_to_move();
    const AttackingPoints checks{position, position.general(opposite(us))};
    MoveList moves;
    for (const PieceType type : {Chariot, Cannon, Horse, Soldier}) {
        const Bitboard points =
            checks.of_type[index_of(type) - index_of(Horse)].without(position.occupied());
        for (const Square from : position.pieces(us, type)) {
            for (const Square to : targets_of(position, {us, type}, from) & points) {
                if (const Move move{from, to}; is_legal(position, move)) {
                    moves.push_back(move);
                }
            }
        }
    }
    rank_by_history(moves);
    merit_offset_ = param::quiet_check_bonus;
}

Move MovePicker::next() {
    const Position& position = node_.position;
    switch (stage_) {
        case Stage::TtMove:
            stage_ = Stage::RankCaptures;
            if (tt_move_) {
                return tt_move_;
            }
            [[fallthrough]];
        case Stage::RankCaptures:
            prefetch(killer_);
            rank_captures();
            unsafe_points_ = {};
            stage_ = Stage::GoodCaptures;
            [[fallthrough]];
        case Stage::GoodCaptures:
            while (const Move move = ranked_.take_best().move) {
                if (move == tt_move_) {
                    continue;
                }
                if (see_at_least(position, attacks(), move, 0)) {
                    merit_ = node_.history.capture(position, move);
                    return move;
                }
                bad_captures_.push_back(move);
            }
            [[fallthrough]];
        case Stage::Killer:
            stage_ = Stage::RankQuiets;
            unsafe_points_ = Bitboard::all();
            if (!skips_quiets_ && killer_ && killer_ != tt_move_ && is_legal(position, killer_) &&
                !position.at(killer_.to())) {
                merit_ = node_.history.quiet(position, killer_, node_.context);
                return killer_;
            }
            [[fallthrough]];
        case Stage::RankQuiets:
            if (!skips_quiets_) {
                switch (quiets_) {
                    case Quiets::ByPolicy: rank_quiets(); break;
                    case Quiets::ByHistory: rank_by_history(legal_quiets(position)); break;
                    case Quiets::OnlyChecks: rank_quiet_checks(); break;
                }
                look_ahead();
            }
            stage_ = Stage::Quiets;
            [[fallthrough]];
        case Stage::Quiets:
            while (upcoming_.move && !skips_quiets_) {
                const auto [move, score] = upcoming_;
                look_ahead();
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
    merit_ = node_.history.capture(position, move);
    return move;
}

}  // namespace chuhe
