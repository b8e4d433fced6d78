#include <fmt/format.h>

#include <limits>
#include <unordered_set>

#include "records/folder.h"
#include "records/writer.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/game_inputs.h"
#include "tools/cli/json_output.h"
#include "tools/jobs/output_file.h"
#include "tools/match/test_book.h"
#include "tools/os/interrupt.h"

namespace chuhe::cli {
namespace {}  // namespace

Exit book_openings_command(Command& command) {
    std::vector<std::string> input_names;
    std::filesystem::path output;
    match::TestBookSettings settings;
    constexpr std::uint64_t kAny = std::numeric_limits<std::uint64_t>::max();
    command.list("FILE", "PATH", input_names,
                 "Game files or folders of them; without any, the openings are random");
    command.text("-o,--output", "FILE", output, "A FEN to a line, or for FILE.pgn the moves")
        .required();
    command.number("--count", settings.count, 1, 100'000'000,
                   fmt::format("How many openings (default: {})", settings.count));
    command.number("--plies", settings.plies, 1, 100,
                   fmt::format("Their length (default: {})", settings.plies));
    command.parsed("--score", "LOW..HIGH", settings.score, match::ScoreRange::parse,
                   fmt::format("Keep those with such a score for Red (default: {}..{})",
                               settings.score.low, settings.score.high));
    command.number("--nodes", settings.nodes, std::uint64_t{1}, kAny,
                   fmt::format("Search this many nodes for a score (default: {})", settings.nodes));
    command.number("--seed", settings.seed, 0, kAny, "Picks the openings (default: 1)");
    command.number("--threads", settings.threads, 1, kMaxThreads,
                   "Openings to score at once; the book stays the same (default: 1)");
    const bool& json = command.json_flag();
    command.parse();

    const bool keeps_moves = has_extension(output, {".pgn"});
    if (!keeps_moves && !has_extension(output, {".epd"})) {
        require_fitting_name(output, ".fen", ", .epd or .pgn");
    }
    GameInputs inputs{input_names, {.encoding = kMovesOnly, .prefer_game_per_line = true}};
    jobs::OutputFile file{output, inputs.files()};
    std::vector<match::OpeningLine> candidates;
    std::unordered_set<std::uint64_t> positions;
    inputs.read([&](const GameTree& game, const GameInputs::Input&, std::size_t) {
        const Game opening = match::opening_of(game, settings.plies);
        if (positions.insert(opening.position().key()).second && !opening.verdict().is_over()) {
            candidates.emplace_back(opening);
        }
    });

    std::size_t kept = 0;
    const auto keep = [&](const Game& opening) {
        file.write(keeps_moves ? to_pgn(GameTree{opening}) : opening.fen() + '\n');
        inputs.bar().update(static_cast<double>(++kept) / static_cast<double>(settings.count),
                            fmt::format("{} openings", settings.count));
    };
    pick_test_book(settings, input_names.empty() ? nullptr : &candidates, keep,
                   os::interrupt_token());
    inputs.bar().clear();
    if (kept < settings.count && !os::is_interrupted()) {
        const std::string shortfall = fmt::format(
            "found {} of {} openings with a score in {}..{}{}", kept, settings.count,
            settings.score.low, settings.score.high,
            input_names.empty() ? "; try a wider range, or more --plies"
                                : fmt::format(", among {} distinct positions", candidates.size()));
        if (kept == 0) {
            throw InputError{shortfall};
        }
        warn("{}", shortfall);
    }
    const bool complete = inputs.status() == Exit::Success;
    if (complete) {
        file.commit();
    }
    if (json) {
        print_json({{"openings", kept}, {"errors", inputs.failures()}, {"complete", complete}});
    }
    return inputs.status();
}

}  // namespace chuhe::cli
