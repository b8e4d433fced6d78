#include "tools/train/game_store.h"

#include <fmt/core.h>

#include "bitboard/error.h"

namespace chuhe::train {

GameStore::GameStore(std::span<const std::string> folders) {
    for (const std::string& folder : folders) {
        const os::ShardSet& shards = folders_.emplace_back(std::span{&folder, 1});
        if (shards.job().kind != "training") {
            throw InputError{
                fmt::format("{} holds a {}, not training games", folder, shards.job().kind)};
        }
        std::uint64_t shard = 0;
        do {
            const os::Journal& journal = shards.journal_for(shard);
            for (std::size_t n = 0; n < journal.size(); ++n) {
                batches_.push_back({&journal, journal.item_at(n)});
            }
        } while (&shards.journal_for(++shard) != &shards.journal_for(0));
    }
}

std::vector<TrainingGame> GameStore::read(std::size_t batch) const {
    const os::Journal::Entry entry = batches_[batch].journal->find(batches_[batch].item).value();
    std::vector<TrainingGame> games;
    games.reserve(entry.size());
    for (const std::string& bytes : entry) {
        games.push_back(TrainingGame::decode(bytes));
    }
    return games;
}

}  // namespace chuhe::train
