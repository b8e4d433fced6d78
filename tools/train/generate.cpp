#include "tools/train/generate.h"

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <utility>

#include "engine/play/adjudication.h"
#include "engine/play/random_opening.h"
#include "eval/network.h"
#include "support/crew.h"
#include "tools/jobs/work_folder.h"
#include "tools/train/training_game.h"

namespace chuhe::train {
namespace {

/// Looser than a match's: the network must see leads too, but no piece may simply hang.
constexpr Balance kBalance{.leeway = 150, .nodes = 500};

/// These end the games whose rest would teach little.
constexpr Adjudication kAdjudication{
    .resign = ResignRule{.move_count = 2, .score = 1100, .two_sided = true},
    .draw = DrawRule{.move_number = 40, .move_count = 6, .score = 12},
    .max_idle_plies = 50};

/// Whether half the major pieces are gone, or one side is about a major piece ahead.
bool has_left_middlegame(const Position& position, int score) {
    constexpr int kClearLead = 450;
    return Network::bucket_of(position) < 2 || std::abs(score) >= kClearLead;
}

/// Plays one game from a varied opening, finishing the iteration that passes `nodes` at each move.
/// The same engine settings, nodes and seed give the same game. If `is_cut`, it stops without a
/// result after the middlegame, which has far more to learn than the long ending that follows.
TrainingGame play_training_game(Engine& engine, std::uint64_t nodes, std::uint64_t seed,
                                bool is_cut, const std::stop_token& stop_token) {
    Random random{seed};
    const int plies = 8 + static_cast<int>(random.below(12));
    Game game = OpeningMaker{}.make(Game{}, plies, random.next(), kBalance);

    TrainingGame record{.result = Result::Ongoing};
    for (const Move move : game.moves()) {
        record.moves.push_back({move, std::nullopt});
    }
    engine.new_game();
    Adjudicator adjudicator{kAdjudication};
    while (record.result == Result::Ongoing && !stop_token.stop_requested()) {
        const Report report = engine.search(game, {.nodes = 50 * nodes, .soft_nodes = nodes});
        const Move move = report.best_move();
        // The evaluation is only ever trusted in quiet positions, so only those are learnt.
        const bool quiet = !game.history().in_check() && !game.position().at(move.to()) &&
                           !report.score().is_decisive();
        record.moves.push_back(
            {move, quiet ? std::optional{report.score().points()} : std::nullopt});
        if (is_cut && quiet && has_left_middlegame(game.position(), report.score().points())) {
            break;
        }
        game.play(move);
        record.result = adjudicator.after_move(game, report.score()).result;
    }
    return record;
}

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
                    play_training_game(engine, settings.nodes, seed, is_cut, member.stop);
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
