#include "tools/train/fit.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <future>
#include <numbers>

#include "eval/network_file.h"
#include "support/error.h"
#include "support/simd.h"
#include "tools/jobs/output_file.h"
#include "tools/jobs/work_folder.h"
#include "tools/train/loss_chart.h"

namespace chuhe::train {
namespace {

constexpr std::size_t kSamplesPerStep = 4096;
/// For all the threads together: about 140 MB.
constexpr std::size_t kPoolSamples = 2'000'000;
constexpr std::string_view kNetworkFile = "network.nnue";
constexpr std::string_view kLossChartFile = "loss.svg";

/// One thread's share of each step.
struct Learner {
    SampleStream stream;
    std::vector<Sample> samples;
    std::unique_ptr<Model> gradient = std::make_unique<Model>();

    /// Returns the sum of the losses.
    double find_gradient(const Model& model) {
        stream.fill(samples);
        std::ranges::fill(gradient->numbers(), 0.0F);
        double loss = 0;
        for (const Sample& sample : samples) {
            loss += model.backpropagate(sample, *gradient);
        }
        return loss;
    }
};

void take_adam_step(Checkpoint& state, std::span<const Learner> learners, float rate) {
    using simd::Floats;
    constexpr float kMomentumKept = 0.9F;
    constexpr float kVarianceKept = 0.999F;
    constexpr float kWeightDecay = 0.01F;

    const auto steps = static_cast<float>(++state.steps);
    // The averages start at zero, and are too small until they have seen enough steps.
    const Floats step(rate * std::sqrt(1 - std::pow(kVarianceKept, steps)) /
                      (1 - std::pow(kMomentumKept, steps)));
    for (std::size_t index = 0; index < state.model->numbers().size(); index += Floats::size) {
        const auto load = [index](const std::unique_ptr<Model>& model) {
            return Floats::load_aligned(&model->numbers()[index]);
        };
        // Not zero: the averages of an unused weight would decay into slow denormal numbers.
        Floats gradient(1e-12F);
        for (const Learner& learner : learners) {
            gradient += load(learner.gradient);
        }
        const Floats momentum = gradient + ((load(state.momentum) - gradient) * kMomentumKept);
        const Floats square = gradient * gradient;
        const Floats variance = square + ((load(state.variance) - square) * kVarianceKept);
        momentum.store_aligned(&state.momentum->numbers()[index]);
        variance.store_aligned(&state.variance->numbers()[index]);
        ((load(state.model) * (1 - (rate * kWeightDecay))) -
         (step * momentum / (xsimd::sqrt(variance) + 1e-4F)))
            .store_aligned(&state.model->numbers()[index]);
    }
    state.model->clip();
}

/// Returns the mean loss of the step's samples.
double take_step(Checkpoint& state, std::span<Learner> learners, float rate) {
    std::vector<std::future<double>> others;
    for (Learner& learner : learners.subspan(1)) {
        others.push_back(
            std::async(std::launch::async, [&] { return learner.find_gradient(*state.model); }));
    }
    double loss = learners[0].find_gradient(*state.model);
    for (std::future<double>& other : others) {
        loss += other.get();
    }
    take_adam_step(state, learners, rate);
    return loss / static_cast<double>(learners.size() * learners[0].samples.size());
}

double mean_loss(const Model& model, std::span<const Sample> samples) {
    double loss = 0;
    for (const Sample& sample : samples) {
        loss += model.loss(sample);
    }
    return loss / static_cast<double>(samples.size());
}

Checkpoint first_state(const FitSettings& settings, const std::filesystem::path& checkpoint) {
    if (std::filesystem::exists(checkpoint)) {
        if (!settings.resume) {
            throw InputError{
                fmt::format("{} already holds a run; add --resume, or pick another folder",
                            settings.out.string())};
        }
        return Checkpoint::load(checkpoint);
    }
    jobs::require_free_names(settings.out, {kNetworkFile, kLossChartFile});
    if (!settings.start_from) {
        return {};
    }
    return {.model = settings.start_from->extension() == ".nnue"
                         ? std::make_unique<Model>(*load_network(*settings.start_from))
                         : Checkpoint::load(*settings.start_from).model};
}

}  // namespace

void fit(const Dataset& dataset, const FitSettings& settings, const FitObserver& observer,
         const std::stop_token& stop_token) {
    const std::filesystem::path checkpoint = settings.out / "checkpoint.bin";
    Checkpoint state = first_state(settings, checkpoint);
    state.model->wake_idle_neurons(settings.seed);
    std::filesystem::create_directories(settings.out);

    const auto threads = static_cast<std::size_t>(settings.threads);
    std::vector<Learner> learners;
    Random seeds{settings.seed + state.steps};
    while (learners.size() < threads) {
        learners.push_back({.stream = {dataset, kPoolSamples / threads, seeds.next(), stop_token},
                            .samples = std::vector<Sample>(kSamplesPerStep / threads)});
    }

    const std::uint64_t steps = (dataset.training_positions() / kSamplesPerStep) + 1;
    const auto epochs = static_cast<std::size_t>(settings.epochs);
    for (std::size_t epoch = state.losses.size(); epoch < epochs; ++epoch) {
        const auto started = std::chrono::steady_clock::now();
        double loss = 0;
        for (std::uint64_t step = 0; step < steps; ++step) {
            if (stop_token.stop_requested()) {
                return;
            }
            const double done =
                static_cast<double>((epoch * steps) + step) / static_cast<double>(epochs * steps);
            const double warmth = std::min(static_cast<double>(state.steps + 1) / 50, 1.0);
            const double decay = 0.505 + (0.495 * std::cos(std::numbers::pi * done));
            const auto rate = static_cast<float>(settings.rate * 1e-6 * warmth * decay);
            loss += take_step(state, learners, rate);
            state.model->smooth(
                std::min(rate * static_cast<float>(settings.smoothing) / 100, 0.5F));
            observer.on_step(done);
        }
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started;

        state.losses.push_back(
            {loss / static_cast<double>(steps), mean_loss(*state.model, dataset.validation())});
        // On a full disk all three files stay as the last epoch left them.
        jobs::OutputFile network{settings.out / kNetworkFile};
        jobs::OutputFile chart{settings.out / kLossChartFile};
        network.write(encode_network(*state.model->quantise()));
        chart.write(draw_losses(state.losses));
        state.save(checkpoint);
        network.commit();
        chart.commit();
        observer.on_epoch(epoch + 1, state.losses.back(),
                          static_cast<double>(steps * kSamplesPerStep) / spent.count());
    }
}

}  // namespace chuhe::train
