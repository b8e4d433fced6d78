#include "tools/train/targets.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>

#include "bitboard/attacks.h"
#include "bitboard/movegen.h"
#include "eval/evaluator.h"
#include "eval/output_bucket.h"
#include "eval/wdl.h"
#include "search/see.h"
#include "support/error.h"
#include "support/random.h"

namespace chuhe::train {
namespace {

/// Only one in so many of the decided random endgames is kept. Guards on random points lose far
/// more often than those in a game do. Besides, a search can find a win for itself, but has to be
/// told of a draw.
constexpr std::size_t kOneWinKeptIn = 15;

float expectation_of(int points) {
    return sigmoid(static_cast<float>(points) / kPointsPerLogit);
}

/// A nearer mate is worth more, so that a search without tables can tell progress.
float expectation_of(tablebase::Dtm dtm) {
    const int lead = dtm.is_draw() ? 0 : std::max(1000 - (8 * dtm.plies()), 350);
    return expectation_of(dtm.is_loss() ? -lead : lead);
}

/// For the side to move after the last move. In a game that was cut off, the last score stands in
/// for the result.
float last_expectation(const TrainingGame& game, Colour mover) {
    if (game.result != Result::Ongoing) {
        return game.result == Result::Draw ? 0.5F
                                           : static_cast<float>(game.result == win_for(mover));
    }
    int sign = -1;
    for (auto move = game.moves.rbegin(); move != game.moves.rend(); ++move, sign = -sign) {
        if (move->score) {
            return expectation_of(sign * *move->score);
        }
    }
    return 0.5F;
}

bool is_quiet(const Position& position) {
    const AttackMap attacks{position};
    return !in_check(position) && std::ranges::none_of(legal_captures(position), [&](Move move) {
        return see_at_least(position, attacks, move, 1);
    });
}

/// A piece, and the points that it can stand on.
struct LoosePiece {
    Piece piece;
    std::vector<Square> points{};
};

std::vector<LoosePiece> pieces_of(const tablebase::Material& material) {
    std::vector<LoosePiece> pieces;
    for (const PieceType type : kPieceTypes) {
        for (const Colour colour : kColours) {
            LoosePiece loose{{colour, type}};
            std::ranges::copy_if(kSquares, std::back_inserter(loose.points),
                                 [&](Square point) { return can_stand_on(loose.piece, point); });
            pieces.insert(pieces.end(), static_cast<std::size_t>(material.count(loose.piece)),
                          loose);
        }
    }
    return pieces;
}

/// Puts each piece on a random free point of `position`. The mover may be able to capture the
/// general.
Position scatter(std::span<const LoosePiece> pieces, Position position, Random& random) {
    for (const auto& [piece, points] : pieces) {
        Square point = points[random.below(points.size())];
        while (position.at(point)) {
            point = points[random.below(points.size())];
        }
        position.put(piece, point);
    }
    if (random.below(2) == 0) {
        position.pass();
    }
    return position;
}

}  // namespace

void Targets::append_game(const TrainingGame& game, std::vector<Sample>& samples) const {
    // The game is walked backwards from its end. `later` is the next position's target, which
    // 1 - later turns into this mover's.
    Position position = game.start;
    const std::vector<Change> changes = game.replay(position);
    float later = last_expectation(game, position.side_to_move());
    const auto first = std::ssize(samples);
    for (std::size_t ply = changes.size(); ply-- > 0;) {
        position.unmake(changes[ply]);
        later = 1 - later;
        const std::optional<int> score = game.moves[ply].score;
        const std::optional<tablebase::Dtm> known = tablebases && tablebase::armed_side(position)
                                                        ? tablebases->probe(position)
                                                        : std::nullopt;
        if (known) {
            later = expectation_of(*known);
        } else if (score && teacher) {
            later = expectation_of(evaluate_once(position, teacher.get()).points());
        } else if (score) {
            // Little happens in a ply of an ending, and only the result shows up a fortress.
            // So there four plies count as one.
            const bool is_ending = OutputBucket{position}.phase() == 0;
            later = std::lerp(expectation_of(*score), later,
                              is_ending ? std::sqrt(std::sqrt(lambda)) : lambda);
        }
        if (score) {
            samples.emplace_back(position, later);
        }
    }
    std::reverse(samples.begin() + first, samples.end());
}

void Targets::append_endgames(std::size_t count, std::uint64_t seed,
                              std::vector<Sample>& samples) const {
    Random random{seed};
    const std::vector<tablebase::Material> materials = tablebases->materials();
    const tablebase::Material& material = materials[random.below(materials.size())];
    const std::vector<LoosePiece> pieces = pieces_of(material);
    Position empty = Position::start();
    empty.occupied().for_each([&empty](Square square) { empty.lift(square); });
    for (const std::size_t end = samples.size() + count; samples.size() < end;) {
        const Position position = scatter(pieces, empty, random);
        if (checkers(position, opposite(position.side_to_move())).empty() && is_quiet(position)) {
            const std::optional<tablebase::Dtm> known = tablebases->probe(position);
            if (!known) {
                throw InputError{"the table of " + material.name() + " is damaged"};
            }
            if (known->is_draw() || random.below(kOneWinKeptIn) == 0) {
                samples.emplace_back(position, expectation_of(*known));
            }
        }
    }
}

}  // namespace chuhe::train
