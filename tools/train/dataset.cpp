#include "tools/train/dataset.h"

#include <algorithm>
#include <utility>

#include "support/error.h"
#include "support/prefetch.h"

namespace chuhe::train {
namespace {

/// A batch of random endgames comes from one table. It is large, so that most probes find their
/// block of the table unpacked already.
constexpr std::size_t kEndgamesPerBatch = 2048;

}  // namespace

Dataset::Dataset(std::span<const std::string> folders, Targets targets, int endgames)
    : store_{folders}, targets_{std::move(targets)} {
    constexpr std::size_t kOneHeldOutIn = 64;
    constexpr std::size_t kEnoughForValidation = 200'000;
    for (std::size_t batch = 0; batch < store_.batches(); ++batch) {
        if (store_.number_of(batch) % kOneHeldOutIn != 0) {
            batches_.push_back(batch);
            for (const TrainingGame& game : store_.read(batch)) {
                Position position = game.start;
                game.replay(position);
                training_positions_ += game.scored_positions();
            }
        } else if (validation_.size() < kEnoughForValidation) {
            read(batch, 0, validation_);
        }
    }
    if (training_positions_ == 0 || validation_.empty()) {
        throw InputError{"there are too few games to train on some and validate on others"};
    }
    const std::uint64_t added =
        targets_.tablebases ? training_positions_ * static_cast<std::uint64_t>(endgames) / 1000 : 0;
    for (std::size_t batch = 0; batch * kEndgamesPerBatch < added; ++batch) {
        batches_.push_back(store_.batches() + batch);
        training_positions_ += kEndgamesPerBatch;
    }
}

void Dataset::read(std::size_t batch, std::uint64_t seed, std::vector<Sample>& samples) const {
    if (batch >= store_.batches()) {
        targets_.append_endgames(kEndgamesPerBatch, seed, samples);
        return;
    }
    for (const TrainingGame& game : store_.read(batch)) {
        targets_.append_game(game, samples);
    }
}

SampleStream::SampleStream(const Dataset& dataset, std::size_t pool_size, std::uint64_t seed,
                           jobs::Shard share, const std::stop_token& stop_token)
    : dataset_{dataset},
      share_{share},
      random_{seed},
      endgame_seeds_{~seed},
      pool_(std::min<std::uint64_t>(pool_size, dataset.training_positions())) {
    for (Sample& sample : pool_) {
        if (stop_token.stop_requested()) {
            return;
        }
        sample = next_in_order();
    }
}

void SampleStream::fill(std::span<Sample> samples) {
    constexpr std::size_t kAhead = 8;
    // A second generator runs ahead, to fetch each place from memory before it is needed.
    Random places{random_.next()};
    Random scout = places;
    for (std::size_t step = 0; step < kAhead; ++step) {
        scout.next();
    }
    for (Sample& sample : samples) {
        prefetch_all(std::span{&pool_[scout.below(pool_.size())], 1});
        sample = std::exchange(pool_[places.below(pool_.size())], next_in_order());
    }
}

std::size_t SampleStream::next_batch() {
    // A lap reads all of this stream's share. The shares rotate by one batch with each lap, so that
    // no stream always has the same games, or none.
    for (; unread_batches_.empty(); ++laps_) {
        std::uint64_t place = laps_;
        for (const std::size_t batch : dataset_.training_batches()) {
            if (share_.owns(place++)) {
                unread_batches_.push_back(batch);
            }
        }
    }
    std::swap(unread_batches_[random_.below(unread_batches_.size())], unread_batches_.back());
    const std::size_t batch = unread_batches_.back();
    unread_batches_.pop_back();
    return batch;
}

const Sample& SampleStream::next_in_order() {
    while (next_arrival_ == arrivals_.size()) {
        arrivals_.clear();
        next_arrival_ = 0;
        dataset_.read(next_batch(), endgame_seeds_.next(), arrivals_);
    }
    return arrivals_[next_arrival_++];
}

}  // namespace chuhe::train
