#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "support/random.h"
#include "tools/jobs/shard.h"
#include "tools/train/game_store.h"
#include "tools/train/targets.h"

namespace chuhe::train {

/// Generated games as samples. Memory holds only a validation set of bounded size. Batches are held
/// out whole and by their numbers, so no game is ever on both sides, in this run or in another.
class Dataset {
public:
    /// With tablebases, random positions from them are added: `endgames` for each thousand of the
    /// games' positions. Reads everything once, so that damage is found at the start. Throws
    /// InputError.
    Dataset(std::span<const std::string> folders, Targets targets, int endgames = 0);

    /// The batches that are not held out. Those past the store's are of random endgames.
    [[nodiscard]] const std::vector<std::size_t>& training_batches() const { return batches_; }
    [[nodiscard]] std::uint64_t training_positions() const { return training_positions_; }
    [[nodiscard]] std::span<const Sample> validation() const { return validation_; }

    /// Appends the samples of one batch. The seed picks endgames. Safe from any thread.
    void read(std::size_t batch, std::uint64_t seed, std::vector<Sample>& samples) const;

private:
    GameStore store_;
    Targets targets_;
    std::vector<std::size_t> batches_;
    std::uint64_t training_positions_ = 0;
    std::vector<Sample> validation_;
};

/// An endless shuffled stream of the training samples. Batches are read in a random order into a
/// pool, and each sample is drawn from a random place in it, which parts the positions of a game.
class SampleStream {
public:
    /// Each of several streams takes its `share` of the batches, so that between them they read
    /// every game once in a lap. Filling the pool takes seconds. A stop request cuts that short,
    /// and leaves the stream useless.
    SampleStream(const Dataset& dataset, std::size_t pool_size, std::uint64_t seed,
                 jobs::Shard share = {}, const std::stop_token& stop_token = {});

    void fill(std::span<Sample> samples);

private:
    std::size_t next_batch();
    const Sample& next_in_order();

    const Dataset& dataset_;
    jobs::Shard share_;
    std::uint64_t laps_ = 0;
    Random random_;
    Random endgame_seeds_;
    std::vector<std::size_t> unread_batches_;
    std::vector<Sample> arrivals_;
    std::size_t next_arrival_ = 0;
    std::pmr::vector<Sample> pool_;
};

}  // namespace chuhe::train
