#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <limits>
#include <thread>
#include <tuple>

#include "engine/engine.h"
#include "eval/network_file.h"
#include "support/binary_file.h"
#include "support/refuse.h"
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

Exit generate_command(cli::Command& command) {
    GenerateSettings settings{.threads = all_cores()};
    command.text("--out", "DIR", settings.out, "The folder to make, or to add to").required();
    command.number("--games", settings.games, 1, std::uint64_t{1} << 40,
                   "Games that the folder should hold, rounded up to 16 (default: 10000)");
    command.number("--nodes", settings.nodes, 1, 100'000,
                   "Finish the iteration that passes this many nodes (default: 1000)");
    command.number("--label-every", settings.label_every, 1, 1000,
                   "Search about every Nth ply, and follow its best line between (default: 1)");
    command.text("--openings", "FILE", settings.openings,
                 "Begin most games from some point of one of these games");
    command.number("--endings", settings.endings, 0, 100,
                   "The percentage of games to begin in an ending (default: 0)");
    command.number("--branches", settings.branches, 0, 1000,
                   "Also search this many positions a few moves off each game (default: 0)");
    command.number("--seed", settings.seed, 0, kAnySeed, "Picks the openings (default: 1)");
    command.number("--cut-off", settings.cut_off, 0, 100,
                   "The percentage of games to stop after the middlegame (default: 0)");
    const OptionSpec& eval = *find_option("Eval");
    command.choice("--eval", settings.eval, {eval.choices.begin(), eval.choices.end()},
                   "The evaluation that plays");
    command.text("--network", "FILE", settings.network, "Play with this network");
    command.number("--threads", settings.threads, 1, kMaxThreads, "Default: all cores");
    command.parsed("--shard", "K/N|auto", settings.shard, jobs::Shard::parse,
                   "Play only this share of the games");
    command.parse();

    cli::ProgressBar bar;
    const auto describe = [](const Generated& added) {
        return fmt::format("{} games, {} positions", added.games, added.positions);
    };
    const Generated added = generate(
        settings, [&](const Generated& so_far) { bar.update(so_far.done, describe(so_far)); },
        os::interrupt_token());
    bar.clear();
    fmt::print("Added {}\n", describe(added));
    return status_of_run(settings.out, "the same command goes on from there");
}

Exit fit_command(cli::Command& command) {
    std::vector<std::string> folders;
    std::string inputs;
    std::optional<std::filesystem::path> tablebases;
    std::optional<std::filesystem::path> teacher;
    int endgames = 20;
    int hindsight = 70;
    FitSettings settings{.threads = all_cores()};
    command.list("DATA", "DIR", folders, "Folders that generate made, or Chuhe's own matches")
        .required();
    command
        .text("--out", "DIR", settings.out,
              "Where to keep network.nnue, checkpoint.bin and loss.svg")
        .required();
    command.flag("--resume", settings.resume, "Go on from the folder's checkpoint");
    command.text("--start-from", "FILE", settings.start_from,
                 "Begin with the weights of this checkpoint or .nnue network");
    command.number("--neurons", settings.neurons, Network::kBlockNeurons, Network::kMostNeurons,
                   "The width, rounded up to 128 (default: that of the first weights, or else\n"
                   "of the built-in network)");
    command.choice("--inputs", inputs, {"pieces", "relations", "generals"},
                   "The pieces alone; their attacks and mobility too; or, besides, rows by the\n"
                   "general's point (default: likewise)");
    command.flag("--later-layers", settings.adds_later_layers,
                 "Add two small layers beside the direct output");
    command.text("--teacher", "FILE", teacher,
                 "Learn this network's scores of the games' positions, instead of the games' own");
    command.text("--tablebases", "DIR", tablebases, "Correct the games by these tables");
    command.number("--endgames", endgames, 0, 1000,
                   "With tables, add this many of their positions for each thousand of the\n"
                   "games' (default: 20)");
    command.number("--epochs", settings.epochs, 1, 100'000, "Passes over the data (default: 10)");
    command.number("--rate", settings.rate, 1, 100'000,
                   "The largest learning rate, in millionths (default: 8000)");
    command.number("--smoothing", settings.smoothing, 0, 1000,
                   "How hard the weights of neighbouring points are drawn together (default: 50)");
    command.number("--relation-decay", settings.relation_decay, 0, 1000,
                   "How hard a relation's weights are drawn to those that it shares with other "
                   "points (default: 100)");
    command.number("--hindsight", hindsight, 0, 100,
                   "The lambda of TD(lambda), in percent: 0 learns the search's scores, and "
                   "100 the results (default: 70)");
    command.number("--seed", settings.seed, 0, kAnySeed,
                   "Picks the first weights and the shuffle (default: 1)");
    command.number("--threads", settings.threads, 1, kMaxThreads, "Default: all cores");
    command.parse();

    if (!inputs.empty()) {
        settings.has_relations = inputs != "pieces";
        settings.has_general_tables = inputs == "generals";
    }
    Targets targets{.lambda = static_cast<float>(hindsight) / 100};
    if (tablebases) {
        targets.tablebases = std::make_shared<const tablebase::Tablebases>(
            std::span{&*tablebases, 1}, cli::print_warning);
    }
    if (teacher) {
        targets.teacher = load_network(*teacher);
    }
    const Dataset dataset{folders, targets, endgames};
    fmt::print("{} positions to train on, {} to validate\n", dataset.training_positions(),
               dataset.validation().size());
    cli::ProgressBar bar;
    const auto on_epoch = [&bar](std::size_t epoch, EpochLoss loss, double speed) {
        bar.clear();
        fmt::print("epoch {:>3}  training {:.6f}  validation {:.6f}  {:.0f} positions/s\n", epoch,
                   loss.training, loss.validation, speed);
        std::fflush(stdout);
    };
    fit(dataset, settings, {bar.updater("fitting"), on_epoch}, os::interrupt_token());
    bar.clear();
    return status_of_run(settings.out, "--resume goes on from there");
}

Exit average_command(cli::Command& command) {
    std::vector<std::string> inputs;
    std::filesystem::path out;
    command.list("WEIGHTS", "FILE", inputs, "Checkpoints or .nnue networks of one line of training")
        .required();
    command.text("--out", "FILE.nnue", out, "The network to write").required();
    command.parse();

    if (out.extension() != ".nnue") {
        refuse("--out: a network's name ends in .nnue, and {} does not", out.string());
    }
    jobs::RunFiles files{cli::print_warning};
    std::vector<Model> models;
    for (const std::string& input : inputs) {
        files.add_input(input);
        models.push_back(Checkpoint::from_weights(input, Checkpoint::Weights::Exact).model);
    }
    jobs::OutputFile file{out, files};
    file.write(encode_network(*Model::mean_of(models).quantise()));
    file.commit();
    return Exit::Success;
}

/// A policy may replace only another, and never passes for a network.
void require_place_for_policy(const std::filesystem::path& out) try {
    if (out.extension() == ".nnue") {
        throw InputError{"that is the name of a network"};
    }
    if (std::error_code ignored; is_regular_file(out, ignored) && !is_empty(out, ignored)) {
        std::ignore = decode_policy(read_bytes(out, 2 * sizeof(Policy)));
    }
} catch (const InputError& cause) {
    throw InputError{
        fmt::format("--out: will not write a policy to {}: {}", out.string(), cause.what())};
}

Exit policy_command(cli::Command& command) {
    std::vector<std::string> folders;
    std::filesystem::path out;
    std::uint64_t seed = 1;
    command.list("DATA", "DIR", folders, "Folders that generate made").required();
    command.text("--out", "FILE", out, "The policy to write").required();
    command.number("--seed", seed, 0, kAnySeed, "Picks the shuffle (default: 1)");
    command.parse();

    require_place_for_policy(out);
    const GameStore store{folders};
    jobs::RunFiles files{cli::print_warning};
    for (const std::string& folder : folders) {
        for (const jobs::StoredWork& work : jobs::find_work(folder)) {
            jobs::add_as_input(work.folder, files);
        }
    }
    jobs::OutputFile file{out, files};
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
        fit_policy(store, seed, on_progress, os::interrupt_token());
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

Exit calibrate_command(cli::Command& command) {
    std::vector<std::string> folders;
    command.list("DATA", "DIR", folders, "Folders that generate made").required();
    command.parse();

    Calibration calibration;
    const GameStore store{folders};
    for (std::size_t batch = 0; batch < store.batches(); ++batch) {
        for (const TrainingGame& game : store.read(batch)) {
            calibration.add(game);
        }
    }
    const WdlModel model = calibration.best_model();
    fmt::print("even_win {}\nspread {}\n", model.even_win, model.spread);
    return Exit::Success;
}

}  // namespace
}  // namespace chuhe::train

int main(int argc, char** argv) {
    using namespace chuhe;
    std::pmr::set_default_resource(os::large_page_memory());
    cli::Program program{"chuhe-train", "Makes training data and networks for Chuhe.",
                         [] { return "Chuhe " + std::string{version()}; }};
    program.add("generate", train::generate_command, "Play games to learn from",
                "chuhe-train generate --out data/first --games 50000");
    program.add("fit", train::fit_command, "Train a network on generated games",
                "chuhe-train fit data/first --out data/first-network");
    program.add("average", train::average_command, "Take the mean of several generations' weights",
                "chuhe-train average data/network-[5-9]/checkpoint.bin --out data/mean.nnue");
    program.add("policy", train::policy_command, "Train the guess at the best quiet moves",
                "chuhe-train policy data/first --out data/policy.bin");
    program.add("calibrate", train::calibrate_command,
                "Fit the WDL model (win, draw, loss) to games", "chuhe-train calibrate data/first");
    return program.run(argc, argv);
}
