#include "tools/train/policy_learner.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "bitboard/movegen.h"
#include "support/error.h"
#include "support/random.h"

namespace chuhe::train {
namespace {

/// Beyond this lead, any move may do as well as another.
constexpr int kDecidedLead = 600;
/// The positions of so many batches are shuffled together.
constexpr std::size_t kBatchesAtOnce = 64;

struct Choice {
    Setup setup;
    Move best;
};

void append_choices(const TrainingGame& game, std::vector<Choice>& choices) {
    Position position = game.start;
    const std::vector<Change> changes = game.replay(position);
    for (std::size_t ply = changes.size(); ply-- > 0;) {
        position.unmake(changes[ply]);
        if (const auto& [move, score] = game.moves[ply];
            score && std::abs(*score) < kDecidedLead && !changes[ply].captured) {
            choices.push_back({position.setup(), move});
        }
    }
}

}  // namespace

[[gnu::flatten]] void PolicyLearner::learn(const Position& position, Move best, float rate,
                                           PolicyLoss& loss) {
    const auto for_each_row = [&](auto visit) {
        for (const Square square : position.occupied()) {
            auto& row =
                pairs_[Policy::row_of(position.at(square), square, position.side_to_move())];
#pragma GCC unroll 22
            for (std::size_t part = 0; part < kParts; ++part) {
                visit(row[part], part);
            }
        }
    };
    const auto lane = [&](std::array<Lanes, kParts>& row, Move move, Square square) -> float& {
        const std::size_t index = Policy::lane_of(position.at(move.from()), square);
        return row[index / Lanes::kCount][index % Lanes::kCount];
    };
    std::array<Lanes, kParts> worth;
    for_each_row(
        [&](const Weight<Lanes>& weight, std::size_t part) { worth[part] += weight.value; });

    const MoveTraits all_traits{position, AttackMap{position}};
    const MoveList moves = legal_quiets(position);
    std::array<MoveTraits::Traits, MoveList::kCapacity> traits;
    std::array<float, MoveList::kCapacity> odds;
    float total = 0;
    for (std::size_t index = 0; const Move move : moves) {
        traits[index] = all_traits.of(
            all_traits.origin(position.at(move.from()).type(), move.from()), move.to());
        float logit = lane(worth, move, move.to()) - lane(worth, move, move.from());
        for (const std::size_t trait : traits[index]) {
            logit += traits_[trait].value;
        }
        total += odds[index++] = std::exp(logit);
    }

    constexpr float kLimit = float{INT8_MAX} / Policy::kOne;
    const float most = *std::ranges::max_element(std::span{odds}.first(moves.size()));
    std::array<Lanes, kParts> slopes;
    for (std::size_t index = 0; index < moves.size(); ++index) {
        const Move move = moves[index];
        const float slope = (odds[index] / total) - static_cast<float>(move == best);
        lane(slopes, move, move.to()) += slope;
        lane(slopes, move, move.from()) -= slope;
        for (const std::size_t trait : traits[index]) {
            auto& [value, squares] = traits_[trait];
            squares += slope * slope;
            value = std::clamp(value - (2 * rate * slope / std::sqrt(squares)), -kLimit, kLimit);
        }
        if (move == best) {
            ++loss.moves;
            loss.hits += std::uint64_t{odds[index] == most};
            loss.cross_entropy -= std::log(odds[index] / total);
        }
    }
    for_each_row([&](Weight<Lanes>& weight, std::size_t part) {
        weight.squares += slopes[part] * slopes[part];
        const Lanes step = Lanes::of([](auto slope, auto sum) { return slope / xsimd::sqrt(sum); },
                                     slopes[part], weight.squares);
        weight.value = weight.value - (step * rate);
    });
}

std::unique_ptr<Policy> PolicyLearner::quantise() const {
    const auto rounded = [](float weight) {
        return static_cast<std::int8_t>(
            std::clamp<long>(std::lrint(weight * Policy::kOne), -INT8_MAX, INT8_MAX));
    };
    const auto pair = [this](Placement row, Placement own) {
        return pairs_[row.index()][own.index() / Lanes::kCount].value[own.index() % Lanes::kCount];
    };
    auto policy = std::make_unique<Policy>();
    for_each_placement([&](Piece piece, Square square) {
        for_each_placement([&](Piece mover, Square point) {
            const Placement row{piece, square};
            if (const Placement own{mover, point}; mover.colour() == Colour::Red) {
                // Each flank has learnt from its own games, and their mean errs less.
                policy->pairs[row.index()][own.index()] =
                    rounded((pair(row, own) + pair(row.mirrored(), own.mirrored())) / 2);
            }
        });
    });
    std::ranges::transform(traits_, policy->traits.begin(), rounded, &Weight<float>::value);
    return policy;
}

std::unique_ptr<Policy> fit_policy(const GameStore& store, std::uint64_t seed,
                                   const std::function<void(double, PolicyLoss)>& on_progress,
                                   const std::stop_token& stop_token) {
    constexpr double kRate = 0.07;
    Random random{seed};
    std::vector<std::size_t> batches(store.batches());
    std::iota(batches.begin(), batches.end(), 0);
    shuffle(std::span{batches}, random);

    PolicyLearner learner;
    std::vector<Choice> choices;
    bool has_learnt = false;
    for (std::size_t first = 0; first < batches.size(); first += kBatchesAtOnce) {
        if (stop_token.stop_requested()) {
            return nullptr;
        }
        const std::size_t end = std::min(first + kBatchesAtOnce, batches.size());
        choices.clear();
        for (std::size_t index = first; index < end; ++index) {
            for (const TrainingGame& game : store.read(batches[index])) {
                append_choices(game, choices);
            }
        }
        shuffle(std::span{choices}, random);
        const auto share = [&](std::size_t count) {
            return static_cast<double>(count) / static_cast<double>(batches.size());
        };
        // The rate falls to nothing over the last third.
        const auto rate = static_cast<float>(kRate * std::min(3 * (1 - share(first)), 1.0));
        PolicyLoss loss;
        for (const auto& [setup, best] : choices) {
            learner.learn(Position{setup}, best, rate, loss);
            has_learnt = true;
        }
        on_progress(share(end), loss);
    }
    if (!has_learnt) {
        throw InputError{"the games hold no quiet move to learn from"};
    }
    return learner.quantise();
}

}  // namespace chuhe::train
