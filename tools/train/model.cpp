#include "tools/train/model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/random.h"
#include "support/simd.h"

namespace chuhe::train {
namespace {

using simd::Floats;

constexpr std::size_t kViews = 4;
/// The integer that stands for 1.0 in an output bias.
constexpr int kBiasOne = Network::kHiddenOne * Network::kOutputOne;

/// As much of a row as stays in registers.
class Strip {
public:
    static constexpr std::size_t kVectors = std::min<std::size_t>(8, Model::kUnits / Floats::size);
    static constexpr std::size_t kUnits = kVectors * Floats::size;
    static_assert(Model::kUnits % kUnits == 0);

    /// Calls `visit(vector, offset)` for each of the strip's vectors.
    template <class Visit>
    [[gnu::always_inline]] void for_each(Visit visit) {
#pragma GCC unroll 8
        for (std::size_t index = 0; index < kVectors; ++index) {
            visit(vectors_[index], index * Floats::size);
        }
    }

    [[gnu::always_inline]] void add_to(float* numbers) {
        for_each([numbers](Floats& vector, std::size_t offset) {
            (Floats::load_aligned(numbers + offset) + vector).store_aligned(numbers + offset);
        });
    }

private:
    std::array<Floats, kVectors> vectors_;
};

template <class Integer>
Integer rounded(float weight, int one) {
    return static_cast<Integer>(std::lround(weight * static_cast<float>(one)));
}

}  // namespace

/// What the forward pass leaves for the backward one. Views 0 and 1 are the mover's.
struct Model::Pass {
    std::array<std::array<Placement, 32>, kViews> inputs;
    /// The sums, clamped to between 0 and 1. A unit's activation is the square of this.
    alignas(64) std::array<std::array<float, kUnits>, kViews> clamped;
    float output;
};

template <class AnyModel, class AnyNetwork, class Visit>
void Model::pair_rows(AnyModel& model, AnyNetwork& network, Visit visit) {
    visit(model.row(kBiasRow), network.hidden.bias.lanes, Network::kHiddenOne);
    for (std::size_t index = 0; index < Placement::kCount; ++index) {
        visit(model.row(index), network.hidden.rows[index].lanes, Network::kHiddenOne);
    }
    for (std::size_t stage = 0; stage < Network::kStages; ++stage) {
        for (std::size_t side = 0; side < 2; ++side) {
            visit(model.row(output_row(stage, side)), network.outputs[stage].weights[side].lanes,
                  Network::kOutputOne);
        }
    }
}

Model::Model(const Network& network) {
    pair_rows(*this, network, [](float* weights, const auto& integers, int one) {
        for (std::size_t unit = 0; unit < kUnits; ++unit) {
            weights[unit] = static_cast<float>(integers[unit]) / static_cast<float>(one);
        }
    });
    for (std::size_t stage = 0; stage < Network::kStages; ++stage) {
        row(kOutputBiasRow)[stage] = static_cast<float>(network.outputs[stage].bias) / kBiasOne;
    }
}

void Model::wake_idle_units(std::uint64_t seed) {
    Random random{seed};
    for (std::size_t unit = 0; unit < kUnits; ++unit) {
        std::size_t index = 0;
        while (index < kOutputBiasRow && row(index)[unit] == 0) {
            ++index;
        }
        if (index < kOutputBiasRow) {
            continue;
        }
        for (index = 0; index < kOutputBiasRow; ++index) {
            row(index)[unit] = (static_cast<float>(random.below(2001)) - 1000) * 5e-5F;
        }
        // A unit whose sum starts below zero might never learn.
        row(kBiasRow)[unit] = 0.2F;
    }
}

[[gnu::flatten]] void Model::forward(const Sample& sample, Pass& pass) const {
    for (std::size_t piece = 0; piece < sample.count; ++piece) {
        const Placement placement = sample.placements[piece];
        pass.inputs[0][piece] = placement;
        pass.inputs[1][piece] = placement.mirrored();
        pass.inputs[2][piece] = placement.flipped();
        pass.inputs[3][piece] = placement.mirrored().flipped();
    }
    Floats total(0.0F);
    for (std::size_t view = 0; view < kViews; ++view) {
        for (std::size_t first = 0; first < kUnits; first += Strip::kUnits) {
            Strip sums;
            sums.for_each([&](Floats& sum, std::size_t offset) {
                sum = Floats::load_aligned(row(kBiasRow) + first + offset);
            });
            for (const Placement input : std::span{pass.inputs[view]}.first(sample.count)) {
                const float* const weights = row(input.index()) + first;
                sums.for_each([weights](Floats& sum, std::size_t offset) {
                    sum += Floats::load_aligned(weights + offset);
                });
            }
            const float* const outputs = row(output_row(sample.stage, view / 2)) + first;
            sums.for_each([&](Floats& sum, std::size_t offset) {
                const Floats clamped = xsimd::min(xsimd::max(sum, Floats(0.0F)), Floats(1.0F));
                clamped.store_aligned(&pass.clamped[view][first + offset]);
                total += clamped * clamped * Floats::load_aligned(outputs + offset);
            });
        }
    }
    pass.output = simd::sum_of_lanes(total) + row(kOutputBiasRow)[sample.stage];
}

float Model::output(const Sample& sample) const {
    Pass pass;
    forward(sample, pass);
    return pass.output;
}

float Model::loss(const Sample& sample) const {
    const float error = expected_score(output(sample)) - sample.target;
    return error * error;
}

[[gnu::flatten]] float Model::backpropagate(const Sample& sample, Model& gradient) const {
    Pass pass;
    forward(sample, pass);
    const float expected = expected_score(pass.output);
    const float error = expected - sample.target;
    const float by_output = 2 * error * expected * (1 - expected);
    gradient.row(kOutputBiasRow)[sample.stage] += by_output;

    for (std::size_t view = 0; view < kViews; ++view) {
        const std::size_t outputs = output_row(sample.stage, view / 2);
        for (std::size_t first = 0; first < kUnits; first += Strip::kUnits) {
            Strip slopes;
            const auto clamped_at = [&](std::size_t offset) {
                return Floats::load_aligned(&pass.clamped[view][first + offset]);
            };
            slopes.for_each([&](Floats& by_weight, std::size_t offset) {
                by_weight = clamped_at(offset) * clamped_at(offset) * Floats(by_output);
            });
            slopes.add_to(gradient.row(outputs) + first);

            slopes.for_each([&](Floats& by_sum, std::size_t offset) {
                const Floats clamped = clamped_at(offset);
                by_sum = xsimd::select(clamped < Floats(1.0F), clamped, Floats(0.0F)) *
                         Floats::load_aligned(row(outputs) + first + offset) *
                         Floats(2 * by_output);
            });
            slopes.add_to(gradient.row(kBiasRow) + first);
            for (const Placement input : std::span{pass.inputs[view]}.first(sample.count)) {
                slopes.add_to(gradient.row(input.index()) + first);
            }
        }
    }
    return error * error;
}

void Model::smooth(float share) {
    for_each_placement([&](Piece piece, Square square) {
        float* const here = row(Placement{piece, square}.index());
        // From Black's end for Black, so that the two sides are treated alike.
        const int ahead = piece.colour() == Colour::Red ? 1 : -1;
        for (const auto& [file, rank] : {std::pair{square.file() + 1, square.rank()},
                                         {square.file(), square.rank() + ahead}}) {
            if (!Square::exists(file, rank) || !can_stand_on(piece, {file, rank})) {
                continue;
            }
            float* const there = row(Placement{piece, {file, rank}}.index());
            for (std::size_t unit = 0; unit < kUnits; unit += Floats::size) {
                const Floats a = Floats::load_aligned(here + unit);
                const Floats b = Floats::load_aligned(there + unit);
                (a + ((b - a) * share)).store_aligned(here + unit);
                (b + ((a - b) * share)).store_aligned(there + unit);
            }
        }
    });
}

void Model::clip() {
    const auto clip_rows = [this](std::size_t first, std::size_t end, float largest) {
        for (std::size_t index = first * kUnits; index < end * kUnits; index += Floats::size) {
            const Floats weights = Floats::load_aligned(&numbers_[index]);
            xsimd::min(xsimd::max(weights, Floats(-largest)), Floats(largest))
                .store_aligned(&numbers_[index]);
        }
    };
    clip_rows(0, kFirstOutputRow, float{Network::kLargestHiddenWeight} / Network::kHiddenOne);
    clip_rows(kFirstOutputRow, kRows, float{Network::kLargestOutputWeight} / Network::kOutputOne);
}

std::unique_ptr<Network> Model::quantise() const {
    auto network = std::make_unique<Network>();
    pair_rows(*this, *network, [](const float* weights, auto& integers, int one) {
        for (std::size_t unit = 0; unit < kUnits; ++unit) {
            integers[unit] = rounded<std::int16_t>(weights[unit], one);
        }
    });
    for (std::size_t stage = 0; stage < Network::kStages; ++stage) {
        network->outputs[stage].bias = rounded<std::int32_t>(row(kOutputBiasRow)[stage], kBiasOne);
    }
    network->mirror_units();
    return network;
}

}  // namespace chuhe::train
