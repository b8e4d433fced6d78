#include "eval/evaluator.h"

#include <algorithm>
#include <utility>

#include "eval/kernels.h"
#include "eval/winning_material.h"

namespace chuhe {
namespace {

/// A side that cannot force a win is never ahead, whatever its weights add up to.
Score bounded(int points, const Position& position) {
    const Colour us = position.side_to_move();
    if (!has_winning_material(position, points > 0 ? us : opposite(us))) {
        return Score::draw();
    }
    return Score{std::clamp(points, -Score::kLargestEvaluation, Score::kLargestEvaluation)};
}

template <class Kernel>
int fresh_points(const Position& position, const Network* network, OutputBucket bucket) {
    if (network == nullptr) {
        psqt::Sums sums;
        sums.refresh<Kernel>(psqt::kWeights, position);
        return psqt::score(sums, position.side_to_move());
    }
    std::vector<Network::Sums> sums(network->blocks.size());
    network->refresh<Kernel>(sums, {position, network->shape.has_relations});
    return network->score<Kernel>(sums, position.side_to_move(), bucket);
}

}  // namespace

void Evaluator::reset(const Position& position, const Network* network) {
    network_ = network;
    blocks_ = network != nullptr ? network->blocks.size() : 0;
    ply_ = last_ = 0;
    attacks_.reset(position, kMaxPly);
    stages_.resize(std::max<std::size_t>(stages_.size(), 1));
    network_sums_.resize(stages_.size() * blocks_);
    if (network != nullptr) {
        is_cached_.reset();
        cached_sums_.resize(Generals::kCount * blocks_);
        read_inputs(position, stages_[0].inputs);
        refresh(stages_[0].inputs, sums_of(0));
    } else {
        stages_[0].psqt.refresh<SimdKernel>(psqt::kWeights, position);
    }
}

void Evaluator::add_stage(const Position& position) {
    if (++last_ == stages_.size()) [[unlikely]] {
        stages_.emplace_back();
        network_sums_.resize(stages_.size() * blocks_);
    }
    const Stage& before = stages_[last_ - 1];
    Stage& now = stages_[last_];
    now.ply = ply_;
    if (network_ == nullptr) {
        now.psqt = before.psqt;
        for (const Change change : std::span{&changes_[before.ply], ply_ - before.ply}) {
            now.psqt.advance<SimdKernel>(psqt::kWeights, now.psqt, change);
        }
        return;
    }
    read_inputs(position, now.inputs);
    const Generals generals = network_->generals_in(now.inputs);
    if (generals != network_->generals_in(before.inputs)) {
        refresh(now.inputs, sums_of(last_));
        return;
    }
    network_->advance<SimdKernel>(sums_of(last_), sums_of(last_ - 1),
                                  now.inputs.since(before.inputs), generals);
}

[[gnu::noinline]] void Evaluator::refresh(const Inputs& inputs, std::span<Network::Sums> sums) {
    const Generals generals = network_->generals_in(inputs);
    const std::size_t entry = generals.index();
    const std::span cached{&cached_sums_[entry * blocks_], blocks_};
    if (is_cached_[entry]) {
        network_->advance<SimdKernel>(cached, cached, inputs.since(cached_inputs_[entry]),
                                      generals);
    } else {
        network_->refresh<SimdKernel>(cached, inputs);
    }
    is_cached_[entry] = true;
    cached_inputs_[entry] = inputs;
    std::ranges::copy(cached, sums.begin());
}

void Evaluator::read_inputs(const Position& position, Inputs& inputs) {
    if (network_->shape.has_relations) {
        inputs.read(position, attacks_.of(position));
    } else {
        inputs.read(attacks_.pieces());
    }
}

[[gnu::flatten]] Score Evaluator::evaluate(const Position& position) {
    if (stages_[last_].ply != ply_) {
        add_stage(position);
    }
    const Colour us = position.side_to_move();
    const Stage& stage = stages_[last_];
    return bounded(network_ != nullptr ? network_->score<SimdKernel>(sums_of(last_), us,
                                                                     {stage.inputs.pieces(), us})
                                       : psqt::score(stage.psqt, us),
                   position);
}

Score evaluate_once(const Position& position, const Network* network) {
    return bounded(fresh_points<SimdKernel>(position, network, OutputBucket{position}), position);
}

Score evaluate_scalar(const Position& position, const Network* network) {
    return bounded(fresh_points<ScalarKernel>(position, network, OutputBucket{position}), position);
}

std::vector<Contribution> contributions(const Position& position, const Network* network) {
    const OutputBucket bucket{position};
    const int whole = fresh_points<SimdKernel>(position, network, bucket);
    std::vector<Contribution> shares;
    for (const Square square : position.occupied()) {
        const Piece piece = position.at(square);
        Position without = position;
        without.lift(square);
        if (piece.type() == PieceType::General) {
            const Square home = Square{4, 0}.seen_by(piece.colour());
            // Whatever stands there changes places with him.
            if (const Piece other = without.at(home)) {
                without.lift(home);
                without.put(other, square);
            }
            without.put(piece, home);
        }
        const int loss = whole - fresh_points<SimdKernel>(without, network, bucket);
        shares.push_back({square, piece, piece.colour() == position.side_to_move() ? loss : -loss});
    }
    return shares;
}

}  // namespace chuhe
