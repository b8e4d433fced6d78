#include "tools/train/dataset.h"

#include <algorithm>
#include <utility>

#include "support/error.h"

namespace chuhe::train {

Dataset::Dataset(std::span<const std::string> folders, float lambda)
    : store_{folders}, lambda_{lambda} {
    constexpr std::size_t kOneHeldOutIn = 64;
    constexpr std::size_t kEnoughForValidation = 400'000;
    std::vector<Sample> samples;
    for (std::size_t batch = 0; batch < store_.batches(); ++batch) {
        if (batch % kOneHeldOutIn == 0 && validation_.size() < kEnoughForValidation) {
            read(batch, validation_);
        } else {
            samples.clear();
            read(batch, samples);
            training_positions_ += samples.size();
            batches_.push_back(batch);
        }
    }
    if (training_positions_ == 0 || validation_.empty()) {
        throw InputError{"there are too few games to train on some and validate on others"};
    }
}

void Dataset::read(std::size_t batch, std::vector<Sample>& samples) const {
    for (const TrainingGame& game : store_.read(batch)) {
        append_samples(game, lambda_, samples);
    }
}

SampleStream::SampleStream(const Dataset& dataset, std::size_t pool_size, std::uint64_t seed,
                           const std::stop_token& stop_token)
    : dataset_{dataset},
      random_{seed},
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
        const Sample& soon = pool_[scout.below(pool_.size())];
        __builtin_prefetch(&soon);
        __builtin_prefetch(&soon.target);
        sample = std::exchange(pool_[places.below(pool_.size())], next_in_order());
    }
}

const Sample& SampleStream::next_in_order() {
    while (next_arrival_ == arrivals_.size()) {
        if (unread_batches_.empty()) {
            unread_batches_ = dataset_.training_batches();
        }
        std::swap(unread_batches_[random_.below(unread_batches_.size())], unread_batches_.back());
        arrivals_.clear();
        next_arrival_ = 0;
        dataset_.read(unread_batches_.back(), arrivals_);
        unread_batches_.pop_back();
    }
    return arrivals_[next_arrival_++];
}

}  // namespace chuhe::train
