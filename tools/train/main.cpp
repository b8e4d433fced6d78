#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <limits>
#include <thread>
#include <tuple>

#include "engine/engine.h"
#include "support/binary_file.h"
#include "tools/cli/arguments.h"
#include "tools/cli/console.h"
#include "tools/cli/progress.h"
#include "tools/jobs/output_file.h"
#include "tools/jobs/work_folder.h"
#include "tools/os/interrupt.h"
#include "tools/os/memory.h"
#include "tools/train/calibration.h"
#include "tools/train/fit.h"
#include "tools/train/generate.h"
#include "tools/train/policy_learner.h"

namespace chuhe::train {
namespace {

using cli::Exit;

constexpr std::uint64_t kAnySeed = std::numeric_limits<std::uint64_t>::max();

int all_cores() {
    return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, kMaxThreads);
}

/// `advice` says how to go on after an interruption.
Exit status_of_run(const std::filesystem::path& out, std::string_view advice) {
    if (!os::is_interrupted()) {
        return Exit::Success;
    }
    fmt::print(stderr, "chuhe-train: stopped early, and {}; what was finished is in {}\n", advice,
               out.string());
    return Exit::CheckFailed;
}

class GenerateCommand {
public:
    void declare(cli::Command& command) {
        command.text("--out", "DIR", settings_.out, "The folder to make, or to add to").required();
        command.number("--games", settings_.games, 1, std::uint64_t{1} << 40,
                       "Games that the folder should hold, rounded up to 16 (default: 10000)");
        command.number("--nodes", settings_.nodes, 1, 100'000,
                       "Finish the iteration that passes this many nodes (default: 1000)");
        command.number("--seed", settings_.seed, 0, kAnySeed, "Picks the openings (default: 1)");
        command.number("--cut-off", settings_.cut_off, 0, 100,
                       "The percentage of games to stop after the middlegame (default: 0)");
        const OptionSpec& eval = *find_option("Eval");
        command.choice("--eval", settings_.eval, {eval.choices.begin(), eval.choices.end()},
                       "The evaluation that plays");
        command.text("--network", "FILE", settings_.network, "Play with this network");
        command.number("--threads", settings_.threads, 1, kMaxThreads, "Default: all cores");
        command.parsed("--shard", "K/N|auto", settings_.shard, jobs::Shard::parse,
                       "Play only this share of the games");
    }

    [[nodiscard]] Exit run() const {
        cli::ProgressBar bar;
        const auto describe = [](const Generated& added) {
            return fmt::format("{} games, {} positions", added.games, added.positions);
        };
        const Generated added = generate(
            settings_, [&](const Generated& so_far) { bar.update(so_far.done, describe(so_far)); },
            os::interrupt_token());
        bar.clear();
        fmt::print("Added {}\n", describe(added));
        return status_of_run(settings_.out, "the same command goes on from there");
    }

private:
    GenerateSettings settings_{.threads = all_cores()};
};

class FitCommand {
public:
    void declare(cli::Command& command) {
        command.list("DATA", "DIR", folders_, "Folders that generate made").required();
        command
            .text("--out", "DIR", settings_.out,
                  "Where to keep network.nnue, checkpoint.bin and loss.svg")
            .required();
        command.flag("--resume", settings_.resume, "Go on from the folder's checkpoint");
        command.text("--start-from", "FILE", settings_.start_from,
                     "Begin with the weights of this checkpoint or .nnue network");
        command.number("--neurons", settings_.neurons, Network::kBlockNeurons,
                       Network::kMostNeurons,
                       "The width, rounded up to 128 (default: that of the first weights, or else\n"
                       "of the built-in network)");
        command.choice("--inputs", inputs_, {"pieces", "relations"},
                       "The pieces alone, or their attacks and mobility too (default: likewise)");
        command.text("--tablebases", "DIR", tablebases_, "Correct the games by these tables");
        command.number("--endgames", endgames_, 0, 1000,
                       "With tables, add this many of their positions for each thousand of the\n"
                       "games' (default: 20)");
        command.number("--epochs", settings_.epochs, 1, 100'000,
                       "Passes over the data (default: 10)");
        command.number("--rate", settings_.rate, 1, 100'000,
                       "The largest learning rate, in millionths (default: 8000)");
        command.number(
            "--smoothing", settings_.smoothing, 0, 1000,
            "How hard the weights of neighbouring points are drawn together (default: 50)");
        command.number("--relation-decay", settings_.relation_decay, 0, 1000,
                       "How hard a relation's weights are drawn to those that it shares with other "
                       "points (default: 100)");
        command.number("--hindsight", lambda_, 0, 100,
                       "The lambda of TD(lambda), in percent: 0 learns the search's scores, and "
                       "100 the results (default: 70)");
        command.number("--seed", settings_.seed, 0, kAnySeed,
                       "Picks the first weights and the shuffle (default: 1)");
        command.number("--threads", settings_.threads, 1, kMaxThreads, "Default: all cores");
    }

    [[nodiscard]] Exit run() const {
        FitSettings settings = settings_;
        if (!inputs_.empty()) {
            settings.has_relations = inputs_ == "relations";
        }
        Targets targets{.lambda = static_cast<float>(lambda_) / 100};
        if (tablebases_) {
            targets.tablebases = std::make_shared<const tablebase::Tablebases>(
                std::span{&*tablebases_, 1}, cli::print_warning);
        }
        const Dataset dataset{folders_, targets, endgames_};
        fmt::print("{} positions to train on, {} to validate\n", dataset.training_positions(),
                   dataset.validation().size());
        cli::ProgressBar bar;
        const auto on_epoch = [&bar](std::size_t epoch, EpochLoss loss, double speed) {
            bar.clear();
            fmt::print("epoch {:>3}  training {:.6f}  validation {:.6f}  {:.0f} positions/s\n",
                       epoch, loss.training, loss.validation, speed);
            std::fflush(stdout);
        };
        fit(dataset, settings, {[&bar](double done) { bar.update(done, "fitting"); }, on_epoch},
            os::interrupt_token());
        bar.clear();
        return status_of_run(settings_.out, "--resume goes on from there");
    }

private:
    std::vector<std::string> folders_;
    std::string inputs_;
    std::optional<std::filesystem::path> tablebases_;
    int endgames_ = 20;
    int lambda_ = 70;
    FitSettings settings_{.threads = all_cores()};
};

class PolicyCommand {
public:
    void declare(cli::Command& command) {
        command.list("DATA", "DIR", folders_, "Folders that generate made").required();
        command.text("--out", "FILE", out_, "The policy to write").required();
        command.number("--seed", seed_, 0, kAnySeed, "Picks the shuffle (default: 1)");
    }

    [[nodiscard]] Exit run() const {
        require_place_for_policy();
        const GameStore store{folders_};
        jobs::RunFiles files{cli::print_warning};
        for (const std::string& folder : folders_) {
            for (const jobs::StoredWork& work : jobs::find_work(folder)) {
                jobs::add_as_input(work.folder, files);
            }
        }
        jobs::OutputFile file{out_, files};
        cli::ProgressBar bar;
        PolicyLoss last;
        const auto on_progress = [&](double done, PolicyLoss loss) {
            bar.update(done, "fitting");
            if (done > 0.9) {
                last.moves += loss.moves;
                last.hits += loss.hits;
                last.cross_entropy += loss.cross_entropy;
            }
        };
        const std::unique_ptr<Policy> policy =
            fit_policy(store, seed_, on_progress, os::interrupt_token());
        bar.clear();
        if (!policy) {
            fmt::print(stderr, "chuhe-train: stopped early, and wrote nothing\n");
            return Exit::CheckFailed;
        }
        file.write(encode_policy(*policy));
        file.commit();
        const auto moves = static_cast<double>(std::max<std::uint64_t>(last.moves, 1));
        fmt::print("Foresaw {:.1f}% of the last {} moves, with a cross entropy of {:.4f}\n",
                   100 * static_cast<double>(last.hits) / moves, last.moves,
                   last.cross_entropy / moves);
        return Exit::Success;
    }

private:
    /// A policy may replace only another, and never passes for a network.
    void require_place_for_policy() const try {
        if (out_.extension() == ".nnue") {
            throw InputError{"that is the name of a network"};
        }
        if (std::error_code ignored; is_regular_file(out_, ignored) && !is_empty(out_, ignored)) {
            std::ignore = decode_policy(read_bytes(out_, 2 * sizeof(Policy)));
        }
    } catch (const InputError& cause) {
        throw InputError{
            fmt::format("--out: will not write a policy to {}: {}", out_.string(), cause.what())};
    }

    std::vector<std::string> folders_;
    std::filesystem::path out_;
    std::uint64_t seed_ = 1;
};

class CalibrateCommand {
public:
    void declare(cli::Command& command) {
        command.list("DATA", "DIR", folders_, "Folders that generate made").required();
    }

    [[nodiscard]] Exit run() const {
        Calibration calibration;
        const GameStore store{folders_};
        for (std::size_t batch = 0; batch < store.batches(); ++batch) {
            for (const TrainingGame& game : store.read(batch)) {
                calibration.add(game);
            }
        }
        const WdlModel model = calibration.best_model();
        fmt::print("even_win {}\nspread {}\n", model.even_win, model.spread);
        return Exit::Success;
    }

private:
    std::vector<std::string> folders_;
};

}  // namespace
}  // namespace chuhe::train

int main(int argc, char** argv) {
    using namespace chuhe;
    std::pmr::set_default_resource(os::large_page_memory());
    cli::Program program{"chuhe-train", "Makes training data and networks for Chuhe.",
                         [] { return "Chuhe " + std::string{version()}; }};
    program.add<train::GenerateCommand>("generate", "Play games to learn from",
                                        "chuhe-train generate --out data/first --games 50000");
    program.add<train::FitCommand>("fit", "Train a network on generated games",
                                   "chuhe-train fit data/first --out data/first-network");
    program.add<train::PolicyCommand>("policy", "Train the guess at the best quiet moves",
                                      "chuhe-train policy data/first --out data/policy.bin");
    program.add<train::CalibrateCommand>("calibrate",
                                         "Fit the WDL model (win, draw, loss) to games",
                                         "chuhe-train calibrate data/first");
    return program.run(argc, argv);
}
