// The time and memory of `chuhe book build`, and the time of a look-up in its book.
//
//     book_benchmark [GAMES]
//
// It builds a book from GAMES (the master games), and one from ten times as many: each game, and
// nine that leave it at random after ten plies, so that the book too grows tenfold. The exit status
// is 1 if a target is missed.
#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "bitboard/movegen.h"
#include "perf/support/program.h"
#include "records/books/open.h"
#include "records/reader.h"
#include "support/random.h"

namespace chuhe::perf {
namespace {

namespace fs = std::filesystem;

/// Returns some of the games' positions.
std::vector<Position> write_tenfold(const fs::path& games, const fs::path& tenfold) {
    std::ifstream input = open_input(games);
    GameReader reader{input};
    std::ofstream output{tenfold};
    output << "result\tmoves\n";
    std::vector<Position> positions;
    Random random{1};
    while (const std::optional<Reading> reading = reader.next()) {
        const Game game = reading->game.value().game();
        const std::size_t sampled_ply = random.below(40);
        for (int copy = 0; copy < 10; ++copy) {
            Position position = game.start_position();
            output << "1-0\t";
            for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
                const MoveList moves = legal_moves(position);
                if (moves.empty()) {
                    break;
                }
                if (copy == 0 && ply == sampled_ply) {
                    positions.push_back(position);
                }
                const Move move =
                    copy == 0 || ply < 10 ? game.moves()[ply] : moves[random.below(moves.size())];
                output << move.text() << ' ';
                position.make(move);
            }
            output << '\n';
        }
    }
    return positions;
}

bool run(const Arguments& arguments) {
    const fs::path games = arguments.empty() ? CHUHE_SHARED_DATA "/master-games.tsv" : arguments[0];
    const fs::path folder =
        fs::temp_directory_path() / fmt::format("chuhe-book-{}", std::random_device{}());
    fs::create_directory(folder);
    const std::vector<Position> positions = write_tenfold(games, folder / "tenfold.tsv");

    const fs::path path = folder / "book.obk";
    const Cost once = cost_of({CHUHE_PROGRAM, {"book", "build", games, "-o", path}});
    fmt::print(
        "The games: {:.1f} s (target: under 10), {:.0f} MB (under 300); the book has {} MB\n",
        once.seconds, once.megabytes, fs::file_size(path) >> 20U);
    const Cost tenfold =
        cost_of({CHUHE_PROGRAM, {"book", "build", folder / "tenfold.tsv", "-o", path}});
    fmt::print(
        "Ten times as many: {:.1f} times the time (at most 12), {:.0f} MB (at most 1024); "
        "the book has {} MB\n",
        tenfold.seconds / once.seconds, tenfold.megabytes, fs::file_size(path) >> 20U);

    const SharedBook book = open_book(path);
    const auto start = Clock::now();
    const auto found = std::ranges::count_if(positions, [&book](const Position& position) {
        return !book->look_up(position).moves.empty();
    });
    const double milliseconds = milliseconds_since(start) / static_cast<double>(positions.size());
    fmt::print("A look-up in the larger: {:.3f} ms (under 1); {} of {} positions found\n",
               milliseconds, found, positions.size());
    fs::remove_all(folder);
    return once.seconds < 10 && once.megabytes < 300 && tenfold.seconds <= 12 * once.seconds &&
           tenfold.megabytes <= 1024 && milliseconds < 1 && found == std::ssize(positions);
}

}  // namespace
}  // namespace chuhe::perf

int main(int argc, char** argv) {
    return chuhe::perf::run_program(argc, argv, chuhe::perf::run);
}
