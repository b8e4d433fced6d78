#include <fmt/format.h>

#include <limits>
#include <unordered_set>

#include "records/pgn/writer.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/file_kinds.h"
#include "tools/cli/game_inputs.h"
#include "tools/cli/json_output.h"
#include "tools/jobs/output_file.h"
#include "tools/match/test_book.h"
#include "tools/os/interrupt.h"

namespace chuhe::cli {
namespace {

class BookOpeningsCommand {
public:
    void declare(Command& command) {
        constexpr std::uint64_t kAny = std::numeric_limits<std::uint64_t>::max();
        command.list("FILE", "PATH", inputs_,
                     "Game files or folders of them; without any, the openings are random");
        command.text("-o,--output", "FILE", output_, "A FEN to a line, or for FILE.pgn the moves")
            .required();
        command.number("--count", settings_.count, 1, 100'000'000,
                       fmt::format("How many openings (default: {})", settings_.count));
        command.number("--plies", settings_.plies, 1, 100,
                       fmt::format("Their length (default: {})", settings_.plies));
        command.parsed("--score", "LOW..HIGH", settings_.score, match::ScoreRange::parse,
                       fmt::format("Keep those with such a score for Red (default: {}..{})",
                                   settings_.score.low, settings_.score.high));
        command.number(
            "--nodes", settings_.nodes, std::uint64_t{1}, kAny,
            fmt::format("Search this many nodes for a score (default: {})", settings_.nodes));
        command.number("--seed", settings_.seed, 0, kAny, "Picks the openings (default: 1)");
        command.number("--threads", settings_.threads, 1, kMaxThreads,
                       "Openings to score at once; the book stays the same (default: 1)");
        command.flag("--json", json_, "Print one JSON document");
    }

    [[nodiscard]] Exit run() const {
        const bool keeps_moves = has_extension(output_, {".pgn"});
        if (!keeps_moves && !has_extension(output_, {".epd"})) {
            require_fitting_name(output_, ".fen", ", .epd or .pgn");
        }
        GameInputs inputs{inputs_, {.encoding = kMovesOnly, .prefer_game_per_line = true}};
        jobs::OutputFile file{output_, inputs.files()};
        std::vector<match::OpeningLine> candidates;
        std::unordered_set<std::uint64_t> positions;
        inputs.read([&](const Reading& reading, const GameInputs::Input&, std::size_t) {
            if (!reading.is_good()) {
                return;
            }
            const Game opening = match::opening_of(*reading.game, settings_.plies);
            if (positions.insert(opening.position().key()).second && !opening.verdict().is_over()) {
                candidates.emplace_back(opening);
            }
        });

        std::size_t kept = 0;
        const auto keep = [&](const Game& opening) {
            file.write(keeps_moves ? to_pgn(GameTree{opening}) : opening.fen() + '\n');
            inputs.bar().update(static_cast<double>(++kept) / static_cast<double>(settings_.count),
                                fmt::format("{} openings", settings_.count));
        };
        pick_test_book(settings_, inputs_.empty() ? nullptr : &candidates, keep,
                       os::interrupt_token());
        inputs.bar().clear();
        const bool stopped = os::is_interrupted();
        if (kept < settings_.count && !stopped) {
            const std::string shortfall = shortfall_text(kept, candidates.size());
            if (kept == 0) {
                throw InputError{shortfall};
            }
            print_warning("warning: " + shortfall);
        }
        const bool complete = !stopped && inputs.failures() == 0;
        if (complete) {
            file.commit();
        }
        if (json_) {
            print_json({{"openings", kept}, {"errors", inputs.failures()}, {"complete", complete}});
        }
        return inputs.failures() > 0 ? Exit::BadInput : unless_interrupted(Exit::Success);
    }

private:
    [[nodiscard]] std::string shortfall_text(std::size_t kept, std::size_t candidates) const {
        return fmt::format("found {} of {} openings with a score in {}..{}{}", kept,
                           settings_.count, settings_.score.low, settings_.score.high,
                           inputs_.empty()
                               ? "; try a wider range, or more --plies"
                               : fmt::format(", among {} distinct positions", candidates));
    }

    std::vector<std::string> inputs_;
    std::filesystem::path output_;
    match::TestBookSettings settings_;
    bool json_ = false;
};

}  // namespace

void add_book_openings_command(Program& program) {
    program.add<BookOpeningsCommand>(
        "book openings", "Pick distinct openings for matches to start from",
        "chuhe book openings masters.pgn --count 500 --score 60..160 -o book.epd");
}

}  // namespace chuhe::cli
