#include "tools/train/game_store.h"

#include <fmt/format.h>

#include "support/error.h"

namespace chuhe::train {

GameStore::GameStore(std::span<const std::string> folders) {
    for (const std::string& folder : folders) {
        for (const jobs::StoredWork& work : jobs::find_work(folder)) {
            if (work.job.kind != "training") {
                throw InputError{
                    fmt::format("{} holds a {}, not training games", folder, work.job.kind)};
            }
            const jobs::Journal& journal =
                journals_.emplace_back(work.journal(), jobs::Journal::Mode::Read, work.stamp());
            for (std::size_t n = 0; n < journal.size(); ++n) {
                batches_.push_back({&journal, journal.item_at(n)});
            }
        }
    }
}

std::vector<TrainingGame> GameStore::read(std::size_t batch) const {
    const jobs::Journal::Entry entry = batches_[batch].journal->find(batches_[batch].item).value();
    std::vector<TrainingGame> games;
    games.reserve(entry.size());
    for (const std::string& bytes : entry) {
        games.push_back(TrainingGame::decode(bytes));
    }
    return games;
}

}  // namespace chuhe::train
