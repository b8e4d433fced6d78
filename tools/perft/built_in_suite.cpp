#include "tools/perft/built_in_suite.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <span>

#include "bitboard/attacks.h"
#include "bitboard/movegen.h"
#include "support/random.h"
#include "support/text.h"
#include "tools/perft/plan.h"
#include "tools/perft/rule_positions.h"
#include "tools/perft/situation.h"

namespace chuhe::deep_perft {
namespace {

using Cases = std::vector<boards::PerftCase>;

/// `position` has the rule on Red's side. Adds it for both colours, and on both flanks.
void add_twins(Cases& cases, const Position& position, std::string_view rule) {
    for (const Colour colour : kColours) {
        const Setup twin = colour == Colour::Red ? position.setup() : position.setup().flipped();
        const std::string name = fmt::format("{}: {}", name_of(colour), rule);
        cases.push_back({.position = Position{twin}, .name = name});
        if (twin.mirrored() != twin) {
            cases.push_back({.position = Position{twin.mirrored()}, .name = name + " (mirrored)"});
        }
    }
}

/// Adds it with the other side to move, so that the rule is met after a move, and not in a FEN.
void add_as_reply(Cases& cases, Position position, std::string_view rule) {
    if (!in_check(position)) {
        position.pass();
        add_twins(cases, position, fmt::format("{}, in reply", rule));
    }
}

Position position_of(std::string_view pieces) {
    Setup setup;
    for (const std::string_view word : split_words(pieces)) {
        setup.board[Square::parse(word.substr(1)).value()] = Piece::from_letter(word[0]).value();
    }
    return Position{setup};
}

/// Whether a game could have one more `piece`, on `square`. Short of the river, two soldiers cannot
/// share a file.
bool has_room(const Position& position, Piece piece, Square square) {
    if (position.at(square) || !can_stand_on(piece, square)) {
        return false;
    }
    const Bitboard others = position.pieces(piece.colour(), piece.type());
    const int rank = square.rank_for(piece.colour());
    const bool is_doubled =
        piece.type() == PieceType::Soldier && rank < kRanksPerHalf &&
        others.contains(Square{square.file(), 7 - rank}.seen_by(piece.colour()));
    return !is_doubled && others.count() < count_in_set(piece.type());
}

/// Tries every piece in every role of the rule positions: it is put on each point in turn, and the
/// position is kept if one of its moves is in a Situation that none has been in before.
class Variations {
public:
    void vary(const Position& original) {
        checkers_ = checkers(original, Colour::Red);
        for (const Square from : kSquares) {
            Position without = original;
            if (original.pieces(Colour::Red)
                    .without(original.pieces(PieceType::General))
                    .contains(from)) {
                without.lift(from);
            }
            for (const PieceType type : std::span{kPieceTypes}.subspan(1)) {
                if (try_with(without, {Colour::Red, type}, from, from)) {
                    // A pinned piece is also offered something to take, on each point.
                    Position pinned = without;
                    pinned.put({Colour::Red, type}, from);
                    for (const Square to : kSquares) {
                        try_with(pinned, {Colour::Black, PieceType::Horse}, to, from);
                    }
                }
            }
        }
    }

    Cases cases;

private:
    /// Tells whether the piece on `from` is pinned once `piece` stands on `square`.
    bool try_with(Position position, Piece piece, Square square, Square from) {
        if (!has_room(position, piece, square)) {
            return false;
        }
        position.put(piece, square);
        // A generator may rely on every check being one that a move can give.
        if (checkers(position, Colour::Red) != checkers_ ||
            !checkers(position, Colour::Black).empty()) {
            return false;
        }
        Situation situation;
        std::string rule;
        for (const Square to :
             targets_of(position, position.at(from), from).without(position.pieces(Colour::Red))) {
            situation = Situation::of(position, {from, to});
            rule = seen_.insert(situation).second ? situation.text() : rule;
        }
        if (!rule.empty()) {
            add_twins(cases, position, rule);
        }
        return situation.pins != 0;
    }

    Bitboard checkers_;
    std::set<Situation> seen_;
};

/// The points from which a piece can check or pin.
bool bears_on(Square square, Square general) {
    const int files = std::abs(square.file() - general.file());
    const int ranks = std::abs(square.rank() - general.rank());
    return files == 0 || ranks == 0 || files + ranks <= 3;
}

/// The generals and `pieces` on random points, mostly where they bear on a general. Nobody is in
/// check, since a generator may rely on every check being one that a move can give.
Position strew(std::span<const Piece> pieces, Random& random) {
    const auto palace_point = [&random](Colour colour) {
        const int point = static_cast<int>(random.below(9));
        return Square{3 + (point % 3), point / 3}.seen_by(colour);
    };
    for (;;) {
        const Square red = palace_point(Colour::Red);
        const Square black = palace_point(Colour::Black);
        Position position{Position::start()};
        for (const Square square : position.occupied()) {
            position.lift(square);
        }
        position.put({Colour::Red, PieceType::General}, red);
        position.put({Colour::Black, PieceType::General}, black);
        for (const Piece piece : pieces) {
            for (int tries = 0; tries < 1000; ++tries) {
                const Square square = kSquares[random.below(kSquareCount)];
                if (has_room(position, piece, square) &&
                    (bears_on(square, red) || bears_on(square, black) || random.below(3) == 0)) {
                    position.put(piece, square);
                    break;
                }
            }
        }
        if (checkers(position, Colour::Red).empty() && checkers(position, Colour::Black).empty()) {
            return position;
        }
    }
}

/// A bad unmake shows only in the moves that are counted after it. So the capture is there both as
/// a first move and as a reply, with no more on the board than it needs.
void add_capture(Cases& cases, PieceType taker, PieceType victim, Random& random) {
    std::vector<Piece> pieces{{Colour::Red, taker}, {Colour::Black, victim}};
    if (taker == PieceType::General) {
        pieces.erase(pieces.begin());
    } else if (taker == PieceType::Cannon) {
        pieces.emplace_back(Colour::Red, PieceType::Soldier);
    }
    // Some captures cannot be, as of an advisor by an elephant, and no try finds those.
    for (int tries = 0; tries < 2000; ++tries) {
        Position position = strew(pieces, random);
        if (std::ranges::any_of(legal_captures(position), [&](Move move) {
                return position.at(move.from()).type() == taker;
            })) {
            const std::string rule =
                fmt::format("{} takes {}, and its unmake", name_of(taker), name_of(victim));
            add_twins(cases, position, rule);
            add_as_reply(cases, position, rule);
            return;
        }
    }
}

Position after_random_moves(Random& random) {
    Position position = Position::start();
    for (std::size_t plies = 10 + random.below(90); plies > 0 && has_legal_move(position);
         --plies) {
        const std::vector<Move> moves = sorted_moves(position);
        position.make(moves[random.below(moves.size())]);
    }
    return position;
}

Position with_random_pieces(Random& random) {
    std::vector<Piece> pieces;
    const std::size_t fullness = 2 + random.below(6);
    for (const PieceType type : std::span{kPieceTypes}.subspan(1)) {
        for (int copy = 0; copy < 2 * count_in_set(type); ++copy) {
            if (random.below(8) < fullness) {
                pieces.emplace_back(copy % 2 == 0 ? Colour::Red : Colour::Black, type);
            }
        }
    }
    const Position position = strew(pieces, random);
    return random.below(2) == 0 ? position : Position{position.setup().flipped()};
}

}  // namespace

std::vector<SuitePart> built_in_suite(int depth) {
    Cases rules;
    Cases replies;
    Variations variations;
    for (const auto& [pieces, rule] : kRulePositions) {
        add_twins(rules, position_of(pieces), rule);
        add_as_reply(replies, position_of(pieces), rule);
        variations.vary(position_of(pieces));
    }
    Random random{1};
    Cases unmakes;
    add_twins(unmakes, position_of("Kd1 kf8"), "a quiet move, and its unmake");
    add_twins(unmakes, position_of("Ke0 Ra7 kd9"), "a line that ends in stalemate has no leaves");
    for (const PieceType taker : kPieceTypes) {
        for (const PieceType victim : std::span{kPieceTypes}.subspan(1)) {
            add_capture(unmakes, taker, victim, random);
        }
    }
    for (const auto& [pieces, rule] : kDeepRulePositions) {
        add_twins(unmakes, position_of(pieces), rule);
    }
    const auto draw = [&random](int count, Position (*make)(Random&), std::string_view kind) {
        Cases cases;
        for (int number = 1; number <= count; ++number) {
            cases.push_back(
                {.position = make(random), .origin = fmt::format("{} {}", kind, number)});
        }
        return cases;
    };
    const int most = std::max(std::min(depth, 3), depth - 1);
    return {{"positions with every kind of move, facing, check, block and pin", 1, rules},
            {"variations with every piece in every role", 1, variations.cases},
            {"positions with every capture, its unmake, and discovered checks", most, unmakes},
            {"positions in which the rules come up in reply", most, replies},
            {"positions from seeded random games", most,
             draw(12, after_random_moves, "seeded random game")},
            {"seeded random positions", std::max(std::min(depth, 2), most - 1),
             draw(600, with_random_pieces, "seeded random position")}};
}

}  // namespace chuhe::deep_perft
