#include "tools/train/generate.h"

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <utility>

#include "engine/play/adjudication.h"
#include "eval/built_in_network.h"
#include "eval/output_bucket.h"
#include "support/crew.h"
#include "tools/jobs/work_folder.h"
#include "tools/train/starts.h"
#include "tools/train/training_game.h"

namespace chuhe::train {
namespace {

/// These end the games whose rest would teach little.
constexpr Adjudication kAdjudication{
    .resign = ResignRule{.move_count = 2, .score = 1100, .two_sided = true},
    .draw = DrawRule{.move_number = 40, .move_count = 6, .score = 12},
    .max_idle_plies = 50};

/// Whether half the major pieces are gone, or one side is about a major piece ahead.
bool has_left_middlegame(const Position& position, int score) {
    constexpr int kClearLead = 450;
    return OutputBucket{position}.phase() < 2 || std::abs(score) >= kClearLead;
}

/// How far a game is played. One that stops early has no result.
enum class Extent : std::uint8_t {
    /// To the first quiet position.
    FirstLabel,
    /// Through the middlegame, which has far more to learn than the long ending that follows.
    Middlegame,
    Whole
};

TrainingGame play_out(Game game, Engine& engine, const GenerateSettings& settings, Extent extent,
                      Random& random, const std::stop_token& stop_token) {
    TrainingGame record{.result = game.verdict().result, .start = game.position()};
    Adjudicator adjudicator{kAdjudication};
    // Plays `plies` moves of a search's line, and more until the position is quiet, since only a
    // search of a quiet position is learnt. The quiet positions on the way get the line's score.
    const auto follow = [&](const Variation& line, std::size_t plies) {
        Score score = line.score;
        for (std::size_t ply = 0; ply < line.moves.size() && record.result == Result::Ongoing;
             ++ply, score = -score) {
            const Move move = line.moves[ply];
            const bool is_quiet = is_worth_learning(game, move, score);
            if (ply >= plies && is_quiet) {
                return;
            }
            record.moves.push_back({move, is_quiet ? std::optional{score.points()} : std::nullopt});
            game.play(move);
            record.result = adjudicator.after_move(game, score).result;
        }
    };
    for (bool is_last = false;
         !is_last && record.result == Result::Ongoing && !stop_token.stop_requested();) {
        const Report report =
            engine.search(game, {.nodes = 50 * settings.nodes, .soft_nodes = settings.nodes});
        is_last = extent != Extent::Whole &&
                  is_worth_learning(game, report.best_move(), report.score()) &&
                  (extent == Extent::FirstLabel ||
                   has_left_middlegame(game.position(), report.score().points()));
        const std::uint64_t gap = extent == Extent::FirstLabel ? 1 : settings.label_every;
        follow(report.lines[0], ((gap + 1) / 2) + random.below(gap));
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

jobs::Job job_of(const GenerateSettings& settings, const Starts& starts) {
    Engine engine;
    set_up(engine, settings);
    jobs::Job job{"training",
                  {{"nodes", std::to_string(settings.nodes)},
                   {"seed", std::to_string(settings.seed)},
                   {"evaluation", engine.evaluation_name()}}};
    // A setting that is not in use is left out.
    const auto add = [&job](const char* name, bool is_used, auto value) {
        if (is_used) {
            job.settings.emplace(name, std::to_string(value));
        }
    };
    add("cut-off", settings.cut_off > 0, settings.cut_off);
    add("label-every", settings.label_every > 1, settings.label_every);
    add("openings", settings.openings.has_value(), starts.checksum());
    add("endings", settings.endings > 0, settings.endings);
    add("branches", settings.branches > 0, settings.branches);
    return job;
}

}  // namespace

Generated generate(const GenerateSettings& settings,
                   const std::function<void(const Generated&)>& on_progress,
                   const std::stop_token& stop_token) {
    const Starts starts{settings.openings};
    jobs::WorkFolder folder{settings.out, job_of(settings, starts), settings.shard, true};
    jobs::Journal& journal = folder.journal();
    const std::uint64_t batches = (settings.games + kGamesPerBatch - 1) / kGamesPerBatch;
    const std::uint64_t first_seed = Random{settings.seed}.next();
    std::atomic<std::uint64_t> next_batch = 0;
    std::mutex mutex;
    Generated total;

    Crew{settings.threads, stop_token}.run([&](const Crew::Member& member) {
        Engine engine;
        set_up(engine, settings);
        OpeningMaker maker;
        PolicyReader policy{built_in_policy()};
        for (std::uint64_t batch = next_batch++; batch < batches; batch = next_batch++) {
            if (!settings.shard.owns(batch) || journal.contains(batch)) {
                continue;
            }
            jobs::Journal::Entry entry;
            std::uint64_t positions = 0;
            const auto play = [&](Game start, Extent extent, Random& random) {
                TrainingGame game =
                    play_out(std::move(start), engine, settings, extent, random, member.stop);
                positions += game.scored_positions();
                entry.push_back(game.encode());
                return game;
            };
            for (std::uint64_t number = 0; number < kGamesPerBatch; ++number) {
                Random random{first_seed + (batch * kGamesPerBatch) + number};
                const bool is_cut = std::cmp_less(random.below(100), settings.cut_off);
                const bool is_ending = std::cmp_less(random.below(100), settings.endings);
                engine.new_game();
                const TrainingGame trunk =
                    play(is_ending ? starts.ending(maker, random) : starts.opening(maker, random),
                         is_cut && !is_ending ? Extent::Middlegame : Extent::Whole, random);
                for (int count = 0; count < settings.branches && !trunk.moves.empty(); ++count) {
                    play(branch_of(trunk, policy, random), Extent::FirstLabel, random);
                }
                if (member.stop.stop_requested()) {
                    return;
                }
            }
            journal.add(batch, entry);

            const std::scoped_lock lock{mutex};
            total.games += kGamesPerBatch;
            total.positions += positions;
            total.done = static_cast<double>(batch + 1) / static_cast<double>(batches);
            on_progress(total);
        }
    });
    return total;
}

}  // namespace chuhe::train
