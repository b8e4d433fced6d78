#include "tools/train/model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/random.h"
#include "support/simd.h"

namespace chuhe::train {
namespace {

using simd::Floats;

constexpr std::size_t kPerspectives = 4;
/// The integer that stands for 1.0 in an output bias.
constexpr int kBiasOne = Network::kHiddenOne * Network::kOutputOne;

/// As much of a row as stays in registers.
class Strip {
public:
    static constexpr std::size_t kVectors =
        std::min<std::size_t>(8, Model::kNeurons / Floats::size);
    static constexpr std::size_t kNeurons = kVectors * Floats::size;
    static_assert(Model::kNeurons % kNeurons == 0);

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

/// What the forward pass leaves for the backward one. Perspectives 0 and 1 are the mover's.
struct Model::Pass {
    std::array<std::array<Placement, 32>, kPerspectives> inputs;
    /// The sums, clamped to between 0 and 1. SCReLU is the square of this.
    alignas(64) std::array<std::array<float, kNeurons>, kPerspectives> clamped;
    float output;
};

template <class AnyModel, class AnyNetwork, class Visit>
void Model::pair_rows(AnyModel& model, AnyNetwork& network, Visit visit) {
    visit(model.row(kBiasRow), network.hidden.bias.lanes, Network::kHiddenOne);
    for (std::size_t index = 0; index < Placement::kCount; ++index) {
        visit(model.row(index), network.hidden.rows[index].lanes, Network::kHiddenOne);
    }
    for (std::size_t bucket = 0; bucket < Network::kOutputBuckets; ++bucket) {
        for (std::size_t side = 0; side < 2; ++side) {
            visit(model.row(output_row(bucket, side)), network.outputs[bucket].weights[side].lanes,
                  Network::kOutputOne);
        }
    }
}

Model::Model(const Network& network) {
    pair_rows(*this, network, [](float* weights, const auto& integers, int one) {
        for (std::size_t neuron = 0; neuron < kNeurons; ++neuron) {
            weights[neuron] = static_cast<float>(integers[neuron]) / static_cast<float>(one);
        }
    });
    for (std::size_t bucket = 0; bucket < Network::kOutputBuckets; ++bucket) {
        row(kOutputBiasRow)[bucket] = static_cast<float>(network.outputs[bucket].bias) / kBiasOne;
    }
}

void Model::wake_idle_neurons(std::uint64_t seed) {
    Random random{seed};
    for (std::size_t neuron = 0; neuron < kNeurons; ++neuron) {
        std::size_t index = 0;
        while (index < kOutputBiasRow && row(index)[neuron] == 0) {
            ++index;
        }
        if (index < kOutputBiasRow) {
            continue;
        }
        for (index = 0; index < kOutputBiasRow; ++index) {
            row(index)[neuron] = (static_cast<float>(random.below(2001)) - 1000) * 5e-5F;
        }
        // A neuron whose sum starts below zero might never learn.
        row(kBiasRow)[neuron] = 0.2F;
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
    for (std::size_t perspective = 0; perspective < kPerspectives; ++perspective) {
        for (std::size_t first = 0; first < kNeurons; first += Strip::kNeurons) {
            Strip sums;
            sums.for_each([&](Floats& sum, std::size_t offset) {
                sum = Floats::load_aligned(row(kBiasRow) + first + offset);
            });
            for (const Placement input : std::span{pass.inputs[perspective]}.first(sample.count)) {
                const float* const weights = row(input.index()) + first;
                sums.for_each([weights](Floats& sum, std::size_t offset) {
                    sum += Floats::load_aligned(weights + offset);
                });
            }
            const float* const outputs = row(output_row(sample.bucket, perspective / 2)) + first;
            sums.for_each([&](Floats& sum, std::size_t offset) {
                const Floats clamped = xsimd::min(xsimd::max(sum, Floats(0.0F)), Floats(1.0F));
                clamped.store_aligned(&pass.clamped[perspective][first + offset]);
                total += clamped * clamped * Floats::load_aligned(outputs + offset);
            });
        }
    }
    pass.output = simd::sum_of_lanes(total) + row(kOutputBiasRow)[sample.bucket];
}

float Model::output(const Sample& sample) const {
    Pass pass;
    forward(sample, pass);
    return pass.output;
}

float Model::loss(const Sample& sample) const {
    const float error = sigmoid(output(sample)) - sample.target;
    return error * error;
}

[[gnu::flatten]] float Model::backpropagate(const Sample& sample, Model& gradient) const {
    Pass pass;
    forward(sample, pass);
    const float expected = sigmoid(pass.output);
    const float error = expected - sample.target;
    const float by_output = 2 * error * expected * (1 - expected);
    gradient.row(kOutputBiasRow)[sample.bucket] += by_output;

    for (std::size_t perspective = 0; perspective < kPerspectives; ++perspective) {
        const std::size_t outputs = output_row(sample.bucket, perspective / 2);
        for (std::size_t first = 0; first < kNeurons; first += Strip::kNeurons) {
            Strip slopes;
            const auto clamped_at = [&](std::size_t offset) {
                return Floats::load_aligned(&pass.clamped[perspective][first + offset]);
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
            for (const Placement input : std::span{pass.inputs[perspective]}.first(sample.count)) {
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
            for (std::size_t neuron = 0; neuron < kNeurons; neuron += Floats::size) {
                const Floats a = Floats::load_aligned(here + neuron);
                const Floats b = Floats::load_aligned(there + neuron);
                (a + ((b - a) * share)).store_aligned(here + neuron);
                (b + ((a - b) * share)).store_aligned(there + neuron);
            }
        }
    });
}

void Model::clip() {
    const auto clip_rows = [this](std::size_t first, std::size_t end, float largest) {
        for (std::size_t index = first * kNeurons; index < end * kNeurons; index += Floats::size) {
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
        for (std::size_t neuron = 0; neuron < kNeurons; ++neuron) {
            integers[neuron] = rounded<std::int16_t>(weights[neuron], one);
        }
    });
    for (std::size_t bucket = 0; bucket < Network::kOutputBuckets; ++bucket) {
        network->outputs[bucket].bias =
            rounded<std::int32_t>(row(kOutputBiasRow)[bucket], kBiasOne);
    }
    network->mirror_neurons();
    return network;
}

}  // namespace chuhe::train
