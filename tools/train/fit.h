#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>

#include "tools/train/checkpoint.h"
#include "tools/train/dataset.h"

namespace chuhe::train {

struct FitSettings {
    /// Receives network.nnue, checkpoint.bin and loss.svg after each epoch.
    std::filesystem::path out{};
    bool resume = false;
    /// A checkpoint, or a .nnue network, whose weights take the place of random ones.
    std::optional<std::filesystem::path> start_from{};
    /// What is left out is as in `start_from`, or else as in the built-in network. A run that is
    /// resumed keeps its shape.
    std::optional<std::size_t> neurons{};
    std::optional<bool> has_relations{};
    std::optional<bool> has_general_tables{};
    bool adds_later_layers = false;
    int epochs = 10;
    /// Adam's step at its largest, in millionths. It falls along a cosine to a hundredth of that.
    int rate = 8000;
    /// StepSize::smoothing, in percent of the rate. Little data needs more.
    int smoothing = 50;
    /// StepSize::relation_decay, in percent.
    int relation_decay = 100;
    std::uint64_t seed = 1;
    int threads = 1;
};

struct FitObserver {
    std::function<void(double done)> on_step;
    std::function<void(std::size_t epoch, EpochLoss loss, double positions_per_second)> on_epoch;
};

/// Trains with AdamW. The same data, settings and number of threads give the same network on one
/// tier. A stop keeps the finished epochs. Throws InputError.
void fit(const Dataset& dataset, const FitSettings& settings, const FitObserver& observer,
         const std::stop_token& stop_token);

}  // namespace chuhe::train
