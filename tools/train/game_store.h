#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "tools/jobs/work_folder.h"
#include "tools/train/training_game.h"

namespace chuhe::train {

/// Folders of generated games, or of the built-in engine's matches, where each game is a batch. The
/// games stay on disk, and memory holds where each batch is.
class GameStore {
public:
    /// Shards may be missing or unfinished. Throws InputError, naming the folder.
    explicit GameStore(std::span<const std::string> folders);

    [[nodiscard]] std::size_t batches() const { return batches_.size(); }
    /// The batch's number in the job that made it.
    [[nodiscard]] std::uint64_t number_of(std::size_t batch) const { return batches_[batch].item; }
    /// Safe from any thread. Throws InputError.
    [[nodiscard]] std::vector<TrainingGame> read(std::size_t batch) const;

private:
    struct Batch {
        const jobs::Journal* journal;
        std::uint64_t item;
        bool is_match;
    };

    std::deque<jobs::Journal> journals_;
    std::vector<Batch> batches_;
};

}  // namespace chuhe::train
