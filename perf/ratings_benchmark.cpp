// How long `chuhe merge --ratings` takes over many games, and whether its memory grows with them.
//
//     ratings_benchmark [GAMES]
//
// It rates a tenth of GAMES (100,000) and then all of them, among 20 engines: from a PGN file with
// a comment on every move, and from a match's folder. The exit status is 1 if a target is missed.
#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "perf/support/program.h"
#include "records/pgn/writer.h"
#include "support/random.h"
#include "tools/clients/key_values.h"
#include "tools/match/played_game.h"

namespace chuhe::perf {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kRatedEngines = 20;
constexpr double kTargetGamesASecond = 10'000;
/// A folder is allowed its journal's index, and a checksum for each pair.
constexpr double kTargetBytesAGameOfPgn = 4;
constexpr double kTargetBytesAGameOfFolder = 64;

match::PlayedGame random_game(const match::Fixture& fixture, Random& random) {
    constexpr std::size_t kPlies = 100;
    match::PlayedGame played{.fixture = fixture,
                             .outcome = {.result = static_cast<Result>(1 + random.below(3))}};
    for (MoveList moves = legal_moves(played.game.position());
         !moves.empty() && played.thoughts.size() < kPlies;
         moves = legal_moves(played.game.position())) {
        played.game.play(moves[random.below(moves.size())]);
        played.thoughts.push_back({.score = Score{35}, .depth = 12, .time = Milliseconds{103}});
    }
    return played;
}

void write_games(const fs::path& folder, std::uint64_t games) {
    std::vector<std::string> names;
    while (names.size() < kRatedEngines) {
        names.push_back(fmt::format("Engine {}", names.size() + 1));
    }
    const match::Schedule schedule{names, match::Format::RoundRobin, 2 * games};
    jobs::WorkFolder work{folder / "folder", schedule.job(), {}, false};
    std::ofstream pgn{folder / "games.pgn"};
    Random random{1};
    for (std::uint64_t number = 0; number < games; ++number) {
        const match::PlayedGame played = random_game(schedule.fixture(number), random);
        work.journal().add(number, played.entry());
        pgn << to_pgn(played.record(schedule));
    }
}

Cost rate(const fs::path& input) {
    return cost_of({CHUHE_PROGRAM, {"merge", "--ratings", input}});
}

bool run(const Arguments& arguments) {
    const auto games = clients::read_whole<std::uint64_t>(
        arguments.empty() ? "100000" : arguments[0], 10'000, 10'000'000);
    const fs::path root =
        fs::temp_directory_path() / fmt::format("chuhe-ratings-{}", std::random_device{}());
    write_games(root / "few", games / 10);
    write_games(root / "all", games);
    bool met = true;
    for (const auto& [input, allowed] :
         {std::pair{"games.pgn", kTargetBytesAGameOfPgn}, {"folder", kTargetBytesAGameOfFolder}}) {
        const Cost few = rate(root / "few" / input);
        const Cost all = rate(root / "all" / input);
        const auto count = static_cast<double>(games);
        const double growth = (all.megabytes - few.megabytes) * (1 << 20) / (0.9 * count);
        fmt::print(
            "{}: {} games in {:.2f} s (target: under {:.0f}); {:.1f} MB against {:.1f} MB for a "
            "tenth: "
            "{:.0f} bytes a game (target: under {})\n",
            input, games, all.seconds, count / kTargetGamesASecond, all.megabytes, few.megabytes,
            growth, allowed);
        met = met && all.seconds < count / kTargetGamesASecond && growth < allowed;
    }
    fs::remove_all(root);
    return met;
}

}  // namespace
}  // namespace chuhe::perf

int main(int argc, char** argv) {
    return chuhe::perf::run_program(argc, argv, chuhe::perf::run);
}
