#include "tools/train/game_store.h"

#include <algorithm>

#include "support/refuse.h"
#include "tools/match/played_game.h"

namespace chuhe::train {
namespace {

/// The network learns from Chuhe alone, so no other program may have played.
void require_own_games(const jobs::Job& job, const std::string& folder) {
    if (job.kind != "match" && job.kind != "selfplay" && job.kind != "tune") {
        refuse("{} holds a {}, not games", folder, job.kind);
    }
    for (const auto& [name, value] : job.settings) {
        if (name.starts_with("engine ") && value.find(" cmd=") != std::string::npos) {
            refuse("{} holds games of another program than the built-in engine", folder);
        }
    }
}

TrainingGame from_match(const match::PlayedGame& played) {
    Game game = played.opening();
    // A forfeit says nothing of the position.
    const bool is_forfeit = std::ranges::count(clients::kFaultNames, played.outcome.reason) != 0;
    TrainingGame record{.result = is_forfeit ? Result::Ongoing : played.outcome.result,
                        .start = game.position()};
    for (const match::Thought& thought : played.thoughts) {
        const Move move = played.game.moves()[game.moves().size()];
        record.moves.push_back({move, std::nullopt});
        if (thought.score && is_worth_learning(game, move, *thought.score)) {
            record.moves.back().score = thought.score->points();
        }
        game.play(move);
    }
    return record;
}

}  // namespace

GameStore::GameStore(std::span<const std::string> folders) {
    for (const std::string& folder : folders) {
        for (const jobs::StoredWork& work : jobs::find_work(folder)) {
            const bool is_match = work.job.kind != "training";
            if (is_match) {
                require_own_games(work.job, folder);
            }
            const jobs::Journal& journal =
                journals_.emplace_back(work.journal(), jobs::Journal::Mode::Read, work.stamp());
            for (std::size_t n = 0; n < journal.size(); ++n) {
                batches_.push_back({&journal, journal.item_at(n), is_match});
            }
        }
    }
}

std::vector<TrainingGame> GameStore::read(std::size_t batch) const {
    const jobs::Journal::Entry entry = batches_[batch].journal->find(batches_[batch].item).value();
    if (batches_[batch].is_match) {
        return {from_match(match::PlayedGame::from_entry({}, entry))};
    }
    std::vector<TrainingGame> games;
    games.reserve(entry.size());
    for (const std::string& bytes : entry) {
        games.push_back(TrainingGame::decode(bytes));
    }
    return games;
}

}  // namespace chuhe::train
