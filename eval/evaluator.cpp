#include "eval/evaluator.h"

#include <algorithm>

#include "bitboard/material.h"

namespace chuhe {
namespace {

/// A side with nothing that can cross the river is never ahead, whatever its weights add up to.
Score bounded(int points, const Position& position) {
    const Colour us = position.side_to_move();
    if (!has_attackers(position, points > 0 ? us : opposite(us))) {
        return Score::draw();
    }
    return Score{std::clamp(points, -Score::kLargestEvaluation, Score::kLargestEvaluation)};
}

int scalar_points(const Setup& setup, const Network* network, std::size_t bucket) {
    if (network == nullptr) {
        psqt::Sums sums;
        sums.refresh<ScalarKernel>(psqt::kWeights, setup);
        return psqt::score(sums, setup.side_to_move);
    }
    Network::Sums sums;
    sums.refresh<ScalarKernel>(network->hidden, setup);
    return network->score<ScalarKernel>(sums, setup.side_to_move, bucket);
}

}  // namespace

void Evaluator::reset(const Position& position, const Network* network) {
    network_ = network;
    if (network != nullptr) {
        network_sums_.reset(network->hidden, position);
    } else {
        psqt_sums_.reset(psqt::kWeights, position);
    }
}

[[gnu::flatten]] Score Evaluator::evaluate(const Position& position) {
    const Colour us = position.side_to_move();
    return bounded(network_ != nullptr
                       ? network_->score(network_sums_.current(), us, Network::bucket_of(position))
                       : psqt::score(psqt_sums_.current(), us),
                   position);
}

Score evaluate_scalar(const Position& position, const Network* network) {
    return bounded(scalar_points(position.setup(), network, Network::bucket_of(position)),
                   position);
}

std::vector<Contribution> contributions(const Position& position, const Network* network) {
    const std::size_t bucket = Network::bucket_of(position);
    const int whole = scalar_points(position.setup(), network, bucket);
    std::vector<Contribution> shares;
    for (const Square square : position.occupied()) {
        const Piece piece = position.at(square);
        Setup without = position.setup();
        without.board[square] = Piece{};
        if (piece.type() == PieceType::General) {
            const Square home = Square{4, 0}.seen_by(piece.colour());
            without.board[square] = without.board[home];
            without.board[home] = piece;
        }
        const int loss = whole - scalar_points(without, network, bucket);
        shares.push_back({square, piece, piece.colour() == position.side_to_move() ? loss : -loss});
    }
    return shares;
}

}  // namespace chuhe
