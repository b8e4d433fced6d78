#include "tools/train/generate.h"

#include <atomic>
#include <mutex>
#include <utility>

#include "support/crew.h"
#include "support/random.h"
#include "tools/jobs/work_folder.h"
#include "tools/train/self_play.h"

namespace chuhe::train {
namespace {

void set_up(Engine& engine, const GenerateSettings& settings) {
    // Searches this short gain more from a table that stays in the cache than from a large one.
    engine.set_option("Hash", std::to_string(1 + (settings.nodes / 5000)));
    if (!settings.eval.empty()) {
        engine.set_option("Eval", settings.eval);
    }
    if (settings.network) {
        engine.set_option("EvalFile", settings.network->string());
    }
}

jobs::Job job_of(const GenerateSettings& settings) {
    Engine engine;
    set_up(engine, settings);
    jobs::Job job{"training",
                  {{"nodes", std::to_string(settings.nodes)},
                   {"seed", std::to_string(settings.seed)},
                   {"evaluation", engine.evaluation_name()}}};
    if (settings.cut_off > 0) {
        job.settings.emplace("cut-off", std::to_string(settings.cut_off));
    }
    return job;
}

}  // namespace

Generated generate(const GenerateSettings& settings,
                   const std::function<void(const Generated&)>& on_progress,
                   const std::stop_token& stop_token) {
    jobs::WorkFolder folder{settings.out, job_of(settings), settings.shard, true};
    jobs::Journal& journal = folder.journal();
    const std::uint64_t batches = (settings.games + kGamesPerBatch - 1) / kGamesPerBatch;
    const std::uint64_t first_seed = Random{settings.seed}.next();
    std::atomic<std::uint64_t> next_batch = 0;
    std::mutex mutex;
    Generated total;

    Crew{settings.threads, stop_token}.run([&](const Crew::Member& member) {
        Engine engine;
        set_up(engine, settings);
        for (std::uint64_t batch = next_batch++; batch < batches; batch = next_batch++) {
            if (!settings.shard.owns(batch) || journal.contains(batch)) {
                continue;
            }
            jobs::Journal::Entry entry;
            std::uint64_t positions = 0;
            while (entry.size() < kGamesPerBatch) {
                Random random{first_seed + (batch * kGamesPerBatch) + entry.size()};
                const std::uint64_t seed = random.next();
                const bool is_cut = std::cmp_less(random.below(100), settings.cut_off);
                const TrainingGame game =
                    play_training_game(engine, settings.nodes, seed,
                                       is_cut ? Length::Middlegame : Length::Whole, member.stop);
                if (member.stop.stop_requested()) {
                    return;
                }
                positions += game.scored_positions();
                entry.push_back(game.encode());
            }
            journal.add(batch, entry);

            const std::scoped_lock lock{mutex};
            total.games += entry.size();
            total.positions += positions;
            total.done = static_cast<double>(batch + 1) / static_cast<double>(batches);
            on_progress(total);
        }
    });
    return total;
}

}  // namespace chuhe::train
