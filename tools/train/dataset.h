#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "support/random.h"
#include "tools/train/game_store.h"
#include "tools/train/sample.h"

namespace chuhe::train {

/// Generated games as samples. Memory holds only a validation set of bounded size. Whole batches
/// are held out, so no game is on both sides.
class Dataset {
public:
    /// Reads everything once, so that damage is found at the start. Throws InputError.
    Dataset(std::span<const std::string> folders, float lambda);

    /// The batches that are not held out.
    [[nodiscard]] const std::vector<std::size_t>& training_batches() const { return batches_; }
    [[nodiscard]] std::uint64_t training_positions() const { return training_positions_; }
    [[nodiscard]] std::span<const Sample> validation() const { return validation_; }

    /// Appends the samples of one batch. Safe from any thread.
    void read(std::size_t batch, std::vector<Sample>& samples) const;

private:
    GameStore store_;
    float lambda_;
    std::vector<std::size_t> batches_;
    std::uint64_t training_positions_ = 0;
    std::vector<Sample> validation_;
};

/// An endless shuffled stream of the training samples. Batches are read in a random order into a
/// pool, and each sample is drawn from a random place in it, which parts the positions of a game.
class SampleStream {
public:
    /// Filling the pool takes seconds. A stop request cuts that short, and leaves the stream
    /// useless.
    SampleStream(const Dataset& dataset, std::size_t pool_size, std::uint64_t seed,
                 const std::stop_token& stop_token = {});

    void fill(std::span<Sample> samples);

private:
    const Sample& next_in_order();

    const Dataset& dataset_;
    Random random_;
    std::vector<std::size_t> unread_batches_;
    std::vector<Sample> arrivals_;
    std::size_t next_arrival_ = 0;
    std::vector<Sample> pool_;
};

}  // namespace chuhe::train
