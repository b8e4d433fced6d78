#include "tools/train/fit.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numbers>

#include "eval/built_in_network.h"
#include "eval/network_file.h"
#include "support/crew.h"
#include "support/error.h"
#include "tools/jobs/output_file.h"
#include "tools/jobs/work_folder.h"
#include "tools/os/file.h"
#include "tools/train/learner.h"
#include "tools/train/loss_chart.h"

namespace chuhe::train {
namespace {

constexpr std::size_t kSamplesPerMeasure = 8192;
/// For all the threads together: about 240 MB.
constexpr std::size_t kPoolSamples = 1'000'000;
constexpr std::string_view kNetworkFile = "network.nnue";
constexpr std::string_view kLossChartFile = "loss.svg";

/// Each stream fills its share on a thread of its own.
void fill(std::span<Sample> samples, std::span<SampleStream> streams) {
    Crew{static_cast<int>(streams.size())}.for_each(streams.size(), 1, [&](std::size_t index) {
        const auto start_of = [&](std::size_t n) { return n * samples.size() / streams.size(); };
        streams[index].fill(samples.first(start_of(index + 1)).subspan(start_of(index)));
    });
}

double mean_loss(Learner& learner, std::span<const Sample> samples) {
    double loss = 0;
    for (std::size_t first = 0; first < samples.size(); first += kSamplesPerMeasure) {
        loss += learner.measure(
            samples.subspan(first, std::min(kSamplesPerMeasure, samples.size() - first)));
    }
    return loss / static_cast<double>(samples.size());
}

Checkpoint new_state(const FitSettings& settings) {
    const auto as_asked = [&settings](NetworkShape usual) {
        return NetworkShape{settings.neurons.value_or(usual.neurons),
                            settings.has_relations.value_or(usual.has_relations),
                            settings.has_general_tables.value_or(usual.has_general_tables),
                            settings.adds_later_layers || usual.has_later_layers};
    };
    if (!settings.start_from) {
        return {Model{as_asked(built_in_network().shape)}};
    }
    Checkpoint earlier =
        Checkpoint::from_weights(*settings.start_from, Checkpoint::Weights::Dithered);
    const NetworkShape shape = as_asked(earlier.model.shape());
    if (shape != earlier.model.shape()) {
        return {earlier.model.grown_to(shape)};
    }
    // Adam's averages go on, since a short run would be over before it had found them again.
    earlier.losses.clear();
    return earlier;
}

/// Makes the folder, and keeps other runs out of it for as long as the result lives.
os::Descriptor claim_folder(const std::filesystem::path& out) {
    std::filesystem::create_directories(out);
    os::Descriptor lock = os::open_file(out, os::Access::Read);
    if (lock.is_open() && !os::claim(lock)) {
        throw InputError{out.string() + " is in use by another run"};
    }
    return lock;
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
    return new_state(settings);
}

}  // namespace

void fit(const Dataset& dataset, const FitSettings& settings, const FitObserver& observer,
         const std::stop_token& stop_token) {
    const std::filesystem::path checkpoint = settings.out / "checkpoint.bin";
    const os::Descriptor lock = claim_folder(settings.out);
    Checkpoint state = first_state(settings, checkpoint);
    state.model.wake_idle_neurons(settings.seed);

    const auto threads = static_cast<std::size_t>(settings.threads);
    std::vector<SampleStream> streams;
    Random seeds{settings.seed + state.steps};
    for (int thread = 1; thread <= settings.threads; ++thread) {
        streams.emplace_back(dataset, kPoolSamples / threads, seeds.next(),
                             jobs::Shard{thread, settings.threads}, stop_token);
    }
    Learner learner{state, settings.threads};
    // The mini-batch. With relations a step has far more rows to update, so it waits for twice as
    // many samples.
    std::vector<Sample> samples(state.model.shape().has_relations ? 8192 : 4096);

    const std::uint64_t steps = (dataset.training_positions() / samples.size()) + 1;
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
            const double warm_up = std::min(static_cast<double>(state.steps + 1) / 50, 1.0);
            const double decay = 0.505 + (0.495 * std::cos(std::numbers::pi * done));
            const auto rate = static_cast<float>(settings.rate * 1e-6 * warm_up * decay);
            const float smoothing = rate * static_cast<float>(settings.smoothing) / 100;
            const StepSize size{rate, std::min(smoothing, 0.5F),
                                static_cast<float>(settings.relation_decay) / 100};
            fill(samples, streams);
            loss += learner.learn(samples, size) / static_cast<double>(samples.size());
            observer.on_step(done);
        }
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started;

        state.losses.push_back(
            {loss / static_cast<double>(steps), mean_loss(learner, dataset.validation())});
        // On a full disk all three files stay as the last epoch left them.
        jobs::OutputFile network{settings.out / kNetworkFile};
        jobs::OutputFile chart{settings.out / kLossChartFile};
        network.write(encode_network(*state.model.quantise()));
        chart.write(draw_losses(state.losses));
        state.save(checkpoint);
        network.commit();
        chart.commit();
        observer.on_epoch(epoch + 1, state.losses.back(),
                          static_cast<double>(steps * samples.size()) / spent.count());
    }
}

}  // namespace chuhe::train
