#include "search/picker.h"

#include <utility>

#include "bitboard/attacks.h"
#include "bitboard/movegen.h"
#include "search/parameters.h"

namespace chuhe {
namespace {

using ByType = std::array<Bitboard, kPieceTypeIndices>;

/// The points behind one screen from `square`, up to the next piece: where a cannon there would
/// capture, and from where a cannon would capture on it.
Bitboard behind_one_screen(const Position& position, Square square) {
    const Cross occupied = position.occupied_through(square);
    const Cross open = slider_reach<PieceType::Chariot>(square, occupied);
    return slider_reach<PieceType::Chariot>(square, occupied.without(open))
        .without(open)
        .squares(square);
}

/// For each type, the open points from which it would check, ignoring horses' legs.
ByType checking_points(const Position& position) {
    const Square general = position.general(opposite(position.side_to_move()));
    ByType points{};
    points[index_of(PieceType::Chariot)] = slider_targets<PieceType::Chariot>(position, general);
    points[index_of(PieceType::Cannon)] = behind_one_screen(position, general);
    points[index_of(PieceType::Horse)] = kHorseLeaps[general][0];
    points[index_of(PieceType::Soldier)] = soldier_origins(position.side_to_move(), general);
    return points;
}

/// For each type, the points on which a lesser piece of the enemy would attack it. For the general,
/// that is all of them.
ByType threatened_points(const Position& position) {
    const Colour them = opposite(position.side_to_move());
    ByType points{};
    Bitboard attacked = soldier_steps(them, position.pieces(them, PieceType::Soldier));
    points[index_of(PieceType::Advisor)] = points[index_of(PieceType::Elephant)] = attacked;
    attacked |= guarded_points(position, them);
    points[index_of(PieceType::Horse)] = points[index_of(PieceType::Cannon)] = attacked;
    for (const Square horse : position.pieces(them, PieceType::Horse)) {
        attacked |= horse_targets(position, horse);
    }
    for (const Square cannon : position.pieces(them, PieceType::Cannon)) {
        attacked |= behind_one_screen(position, cannon);
    }
    points[index_of(PieceType::Chariot)] = attacked;
    for (const Square chariot : position.pieces(them, PieceType::Chariot)) {
        attacked |= slider_targets<PieceType::Chariot>(position, chariot);
    }
    points[index_of(PieceType::General)] =
        attacked | Bitboard::seen_by(them, home_point(position.general(them)).general_steps);
    return points;
}

}  // namespace

void MovePicker::rank_captures() {
    ranked_.assign(legal_captures(position_),
                   [this](Move move) { return capture_rank(position_, history_, move); });
}

[[gnu::flatten]] void MovePicker::rank_quiets() {
    MoveHistory::prefetch(position_.side_to_move(), context_);
    const ByType checks = checking_points(position_);
    const ByType threats = threatened_points(position_);
    unsafe_points_ = threats[index_of(PieceType::General)];
    ranked_.assign(legal_quiets(position_), [&position = position_, &history = history_, &checks,
                                             &threats, context = context_](Move move) {
        const PieceType type = position.at(move.from()).type();
        const Bitboard& threatened = threats[index_of(type)];
        const int escape =
            int{threatened.contains(move.from())} - int{threatened.contains(move.to())};
        return history.quiet(position, move, context) +
               (escape * value_of(type) * param::threat_weight) +
               (int{checks[index_of(type)].contains(move.to())} * param::quiet_check_bonus);
    });
}

void MovePicker::rank_quiet_checks() {
    const ByType checks = checking_points(position_);
    MoveList moves;
    for (const PieceType type :
         {PieceType::Chariot, PieceType::Cannon, PieceType::Horse, PieceType::Soldier}) {
        const Piece piece{position_.side_to_move(), type};
        const Bitboard points = checks[index_of(type)].without(position_.occupied());
        for (const Square from : position_.pieces(piece.colour(), type)) {
            for (const Square to : targets_of(position_, piece, from) & points) {
                if (const Move move{from, to}; is_legal(position_, move)) {
                    moves.push_back(move);
                }
            }
        }
    }
    ranked_.assign(moves, [this](Move move) {
        return history_.quiet(position_, move, context_) + param::quiet_check_bonus;
    });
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
                wants_only_checks_ ? rank_quiet_checks() : rank_quiets();
                upcoming_ = ranked_.take_best();
            }
            stage_ = Stage::Quiets;
            [[fallthrough]];
        case Stage::Quiets:
            while (upcoming_.move && !skips_quiets_) {
                const auto [move, score] = std::exchange(upcoming_, ranked_.take_best());
                if (move != tt_move_ && move != killer_) {
                    merit_ = score;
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
