#include "tools/train/starts.h"

#include <algorithm>
#include <cmath>

#include "bitboard/attacks.h"
#include "bitboard/material.h"
#include "bitboard/movegen.h"
#include "tools/match/played_game.h"

namespace chuhe::train {
namespace {

/// Looser than a match's: the network must see leads too, but no piece may simply hang.
constexpr Balance kBalance{.leeway = 150, .nodes = 500};
/// Further into a game, little of the middlegame is left.
constexpr std::size_t kLongestLine = 50;
/// Given games keep to a few structures, so one opening in this many is random all the same.
constexpr std::uint64_t kOneRandomIn = 4;

/// Leaves each side one to three major pieces, and at most one more than the other has.
Position thinned(Position position, Random& random) {
    const auto fewest = static_cast<int>(1 + random.below(3));
    for (const Colour colour : kColours) {
        const int kept = std::min(fewest + int{random.below(4) == 0}, 3);
        while (major_pieces(position, colour).count() > kept) {
            const Square point = kSquares[random.below(kSquares.size())];
            if (major_pieces(position, colour).contains(point)) {
                position.lift(point);
            }
        }
        // Half of the soldiers go, and a fifth of the guard.
        for (const Square point : position.pieces(colour) ^ major_pieces(position, colour)) {
            const PieceType type = position.at(point).type();
            if (type != PieceType::General &&
                random.below(type == PieceType::Soldier ? 2 : 5) == 0) {
                position.lift(point);
            }
        }
    }
    return position;
}

/// Draws one of the quiet moves by the policy's odds, flattened so that lesser moves come up too.
std::optional<Move> likely_quiet_move(const Position& position, PolicyReader& policy,
                                      Random& random) {
    constexpr double kTemperature = 1.5;
    policy.read(position);
    const MoveTraits traits{position, AttackMap{position}};
    std::optional<Move> drawn;
    double total = 0;
    for (const Move move : legal_quiets(position)) {
        const int logit =
            policy.logits_of(traits, position.at(move.from()), move.from())(move.to());
        const double odds = std::exp(logit / (kTemperature * Policy::kOne));
        total += odds;
        // Each move takes the place of the one drawn so far, by its share of the odds so far.
        if (std::ldexp(static_cast<double>(random.next()), -64) * total <= odds) {
            drawn = move;
        }
    }
    return drawn;
}

}  // namespace

Starts::Starts(const std::optional<std::filesystem::path>& games) {
    if (!games) {
        return;
    }
    match::for_each_opening({.path = *games, .plies = kLongestLine}, [this](const Game& game) {
        lines_.emplace_back(game);
        checksum_ = Random{checksum_ ^ match::checksum_of(game)}.next();
    });
}

Game Starts::opening(OpeningMaker& maker, Random& random) const {
    Game game;
    auto plies = static_cast<int>(8 + random.below(12));
    if (!lines_.empty() && random.below(kOneRandomIn) != 0) {
        match::OpeningLine line = lines_[random.below(lines_.size())];
        line.moves.resize(random.below(line.moves.size() + 1));
        game = line.game();
        // Near the start many games share their moves, so more random ones must part them.
        plies = std::max(6 - static_cast<int>(line.moves.size() / 4), 1);
    }
    return maker.make(game, plies, random.next(), kBalance);
}

Game Starts::ending(OpeningMaker& maker, Random& random) const {
    for (;;) {
        const Position position = thinned(opening(maker, random).position(), random);
        if (checkers(position, opposite(position.side_to_move())).empty()) {
            // So late in the game, a dead position may be adjudicated at once.
            return Game{Position{position.setup()}, {.move_number = 40}};
        }
    }
}

Game branch_of(const TrainingGame& trunk, PolicyReader& policy, Random& random) {
    constexpr std::size_t kMostPlies = 3;
    Position position = trunk.start;
    for (const TrainingMove& entry :
         std::span{trunk.moves}.first(random.below(trunk.moves.size()))) {
        position.make(entry.move);
    }
    Game game{position};
    for (std::size_t plies = 1 + random.below(kMostPlies); plies > 0; --plies) {
        if (const std::optional<Move> move = likely_quiet_move(game.position(), policy, random)) {
            game.play(*move);
        }
    }
    return game;
}

}  // namespace chuhe::train
