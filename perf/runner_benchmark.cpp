// What `chuhe match` costs a move, and whether its memory grows with the number of games.
//
//     runner_benchmark [GAMES]
//
// It plays GAMES games (10,000) with --out, --pgn and --json between two copies of this program,
// which then act as engines that answer at once. The time for a move is the whole wall time over
// the moves, so it also holds the engines' own work, the pipes and the making of openings: it is an
// upper bound. The exit status is 1 if a target is missed.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <nlohmann/json.hpp>
#include <random>
#include <stdexcept>

#include "engine/game.h"
#include "perf/support/program.h"
#include "tools/clients/key_values.h"

namespace chuhe::perf {
namespace {

constexpr double kTargetMilliseconds = 0.2;
constexpr double kTargetGrowth = 1.05;
constexpr std::string_view kActAsEngine = "--act-as-engine";

/// Only the moves that are new since the last `position` are played.
void follow_position(const std::string& line, std::string& last_line, Game& game) {
    constexpr std::string_view kLead = "position fen ";
    const std::size_t fen_end = std::min(line.find(" moves"), line.size());
    std::size_t known = last_line.size();
    if (known <= fen_end || !line.starts_with(last_line)) {
        game = Game::from_fen(line.substr(kLead.size(), fen_end - kLead.size()));
        known = std::min(fen_end + std::string_view{" moves"}.size(), line.size());
    }
    game.play(std::string_view{line}.substr(known));
    last_line = line;
}

void act_as_engine() {
    std::ios::sync_with_stdio(false);
    Game game;
    std::string last_position;
    for (std::string line; std::getline(std::cin, line) && line != "quit";) {
        if (line == "uci" || line == "isready") {
            std::cout << (line == "uci" ? "uciok\n" : "readyok\n");
        } else if (line.starts_with("position")) {
            follow_position(line, last_position, game);
        } else if (line.starts_with("go")) {
            const MoveList moves = legal_moves(game.position());
            const std::string move = moves[game.position().key() % moves.size()].text();
            std::cout << "info depth 1 score cp 0 nodes 1 pv " << move << "\nbestmove " << move
                      << '\n';
        }
    }
}

bool measure(const std::string& engine, std::uint64_t games, const std::filesystem::path& folder) {
    // More games are asked for than are read, so that the runner is still there to be measured.
    os::ChildProcess runner{{CHUHE_PROGRAM,
                             {"match",
                              "--each",
                              fmt::format("cmd=\"{}\" arg={}", engine, kActAsEngine),
                              "--engine",
                              "name=A",
                              "--engine",
                              "name=B",
                              "--tc",
                              "1000+1",
                              "--maxmoves",
                              "60",
                              "--games",
                              std::to_string(games + 1000),
                              "--rating-interval",
                              "0",
                              "--json",
                              "--out",
                              folder / "out",
                              "--pgn",
                              folder / "games.pgn"}}};
    const auto start = Clock::now();
    std::size_t moves = 0;
    double early_memory = 0;
    for (std::uint64_t read = 0; read < games;) {
        const os::ChildProcess::Line line = runner.read_line(os::in(std::chrono::minutes{1}));
        if (line.status != os::ChildProcess::Status::Done || line.on_standard_error) {
            throw std::runtime_error{fmt::format("the runner failed: {}", line.text)};
        }
        if (line.text.starts_with(R"({"number")")) {
            const auto game = nlohmann::json::parse(line.text.substr(0, line.text.rfind('}') + 1));
            moves += game.at("moves").size() - game.at("opening_plies").get<std::size_t>();
            early_memory = ++read == games / 10 ? megabytes_of(runner.id()) : early_memory;
        }
    }
    const double per_move = milliseconds_since(start) / static_cast<double>(moves);
    const double late_memory = megabytes_of(runner.id());
    fmt::print("{} games, {} moves: {:.4f} ms a move (target: under {})\n", games, moves, per_move,
               kTargetMilliseconds);
    fmt::print(
        "peak memory: {:.2f} MB after {} games, {:.2f} MB after {}: ratio {:.3f} (target: under "
        "{})\n",
        early_memory, games / 10, late_memory, games, late_memory / early_memory, kTargetGrowth);
    return per_move < kTargetMilliseconds && late_memory < kTargetGrowth * early_memory;
}

bool run(const Arguments& arguments) {
    const std::string argument = arguments.empty() ? "10000" : arguments[0];
    if (argument == kActAsEngine) {
        act_as_engine();
        return true;
    }
    namespace fs = std::filesystem;
    const auto games = clients::read_whole<std::uint64_t>(argument, 10, 1'000'000);
    const fs::path folder =
        fs::temp_directory_path() / fmt::format("chuhe-runner-{}", std::random_device{}());
    const bool met = measure(fs::canonical("/proc/self/exe"), games, folder);
    fs::remove_all(folder);
    return met;
}

}  // namespace
}  // namespace chuhe::perf

int main(int argc, char** argv) {
    return chuhe::perf::run_program(argc, argv, chuhe::perf::run);
}
