#include "search/picker.h"

#include "bitboard/generator.h"
#include "bitboard/movegen.h"
#include "search/parameters.h"
#include "search/see.h"

namespace chuhe {
namespace {

/// For each type, the open points from which it would check, ignoring horses' legs.
std::array<Bitboard, kPieceTypeIndices> checking_points(const Position& position) {
    const Square general = position.general(opposite(position.side_to_move()));
    const Cross occupied = position.occupied_through(general);
    const Cross open = slider_reach<PieceType::Chariot>(general, occupied);
    // With the first pieces gone, a chariot would also reach the points behind one screen.
    const Cross further = slider_reach<PieceType::Chariot>(general, occupied.without(open));

    std::array<Bitboard, kPieceTypeIndices> points{};
    points[index_of(PieceType::Chariot)] = open.squares(general);
    points[index_of(PieceType::Cannon)] = further.without(open).squares(general);
    points[index_of(PieceType::Horse)] = kHorseLeaps[general][0];
    points[index_of(PieceType::Soldier)] = soldier_origins(position.side_to_move(), general);
    return points;
}

}  // namespace

void MovePicker::rank_captures() {
    ranked_.assign(legal_captures(position_),
                   [this](Move move) { return capture_rank(position_, history_, move); });
}

[[gnu::flatten]] void MovePicker::rank_quiets() {
    const auto checks = checking_points(position_);
    // Rated as they are generated, so that what a piece's moves share is looked up once.
    ranked_.assign([&](auto add) {
        const auto rate = [&position = position_, &history = history_, &checks, context = context_,
                           add](Move move) {
            const bool check =
                checks[index_of(position.at(move.from()).type())].contains(move.to());
            add(move,
                history.quiet(position, move, context) + (int{check} * param::quiet_check_bonus));
        };
        generate<MoveKind::Quiets>(position_, MoveVisitor<decltype(rate)>{rate});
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
            stage_ = Stage::GoodCaptures;
            [[fallthrough]];
        case Stage::GoodCaptures:
            while (const Move move = ranked_.take_best()) {
                if (move == tt_move_) {
                    continue;
                }
                if (see_at_least(position_, move, 0)) {
                    return move;
                }
                bad_captures_.push_back(move);
            }
            [[fallthrough]];
        case Stage::Killer:
            stage_ = Stage::RankQuiets;
            if (!skips_quiets_ && killer_ && killer_ != tt_move_ && is_legal(position_, killer_) &&
                !position_.at(killer_.to())) {
                return killer_;
            }
            [[fallthrough]];
        case Stage::RankQuiets:
            if (!skips_quiets_) {
                rank_quiets();
            }
            stage_ = Stage::Quiets;
            [[fallthrough]];
        case Stage::Quiets:
            while (const Move move = skips_quiets_ ? Move{} : ranked_.take_best()) {
                if (move != tt_move_ && move != killer_) {
                    return move;
                }
            }
            stage_ = Stage::BadCaptures;
            [[fallthrough]];
        case Stage::BadCaptures: break;
    }
    return skips_bad_captures_ || next_bad_capture_ == bad_captures_.size()
               ? Move{}
               : bad_captures_[next_bad_capture_++];
}

}  // namespace chuhe
