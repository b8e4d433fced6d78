#include "tools/train/generate.h"

#include <array>
#include <atomic>
#include <cstdlib>
#include <mutex>
#include <span>
#include <utility>

#include "engine/play/adjudication.h"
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

/// A game in play, with its record.
struct Recording {
    Game game;
    TrainingGame record{.result = game.verdict().result, .start = game.position()};
    Adjudicator adjudicator{kAdjudication};

    /// Plays the line that a search gave `score`, or as much of it as the game lasts. If
    /// `is_labelled`, its quiet positions share that score.
    void play(std::span<const Move> line, Score score, bool is_labelled) {
        for (; !line.empty() && record.result == Result::Ongoing; line = line.subspan(1)) {
            const bool is_learnt = is_labelled && is_worth_learning(game, line[0], score);
            record.moves.push_back(
                {line[0], is_learnt ? std::optional{score.points()} : std::nullopt});
            game.play(line[0]);
            record.result = adjudicator.after_move(game, std::exchange(score, -score)).result;
        }
    }
};

/// Plays `start` on. If `is_cut`, it stops without a result after the middlegame, which has far
/// more to learn than the long ending that follows.
TrainingGame play_out(Game start, Engine& engine, const GenerateSettings& settings, bool is_cut,
                      Random& random, const std::stop_token& stop_token) {
    Recording recording{std::move(start)};
    const Game& game = recording.game;
    const TrainingGame& record = recording.record;
    const auto search = [&](std::uint64_t nodes) {
        return engine.search(game, {.nodes = 50 * nodes, .soft_nodes = nodes});
    };
    const std::uint64_t gap = settings.label_every;
    engine.new_game();
    std::uint64_t next_label = 0;
    while (record.result == Result::Ongoing && !stop_token.stop_requested()) {
        // The cheap search also spares a deep one where the position is plainly not quiet.
        Report report = search(gap > 1 ? settings.cheap_nodes : settings.nodes);
        if (record.moves.size() < next_label ||
            !is_worth_learning(game, report.best_move(), report.score())) {
            recording.play(std::array{report.best_move()}, report.score(), false);
            continue;
        }
        if (gap > 1) {
            report = search(settings.nodes);
        }
        next_label = record.moves.size() + 1 + ((gap - 1) / 2) + random.below(gap);
        const bool is_last =
            is_cut && has_left_middlegame(game.position(), report.score().points());
        // A deep search's whole line is played, which gives several labels for the cost of one.
        const std::span<const Move> line = report.lines[0].moves;
        recording.play(gap > 1 ? line : line.first(1), report.score(), true);
        if (is_last) {
            break;
        }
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
    add("cheap-nodes", settings.label_every > 1, settings.cheap_nodes);
    add("openings", settings.openings.has_value(), starts.checksum());
    add("endings", settings.endings > 0, settings.endings);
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
        for (std::uint64_t batch = next_batch++; batch < batches; batch = next_batch++) {
            if (!settings.shard.owns(batch) || journal.contains(batch)) {
                continue;
            }
            jobs::Journal::Entry entry;
            std::uint64_t positions = 0;
            while (entry.size() < kGamesPerBatch) {
                Random random{first_seed + (batch * kGamesPerBatch) + entry.size()};
                const bool is_cut = std::cmp_less(random.below(100), settings.cut_off);
                const bool is_ending = std::cmp_less(random.below(100), settings.endings);
                const TrainingGame game = play_out(
                    is_ending ? starts.ending(maker, random) : starts.opening(maker, random),
                    engine, settings, is_cut && !is_ending, random, member.stop);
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
