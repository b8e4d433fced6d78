#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/match_flags.h"

namespace chuhe::cli {
namespace {

class SelfplayCommand {
public:
    void declare(Command& command) {
        command.number("--games", games_, std::uint64_t{1}, match::Schedule::kMostGames,
                       "Games to play, each from its own opening (default: 1)");
        engine_.declare(command);
        flags_.declare(command);
    }

    [[nodiscard]] Exit run() const {
        match::Seat seat{.name = "Chuhe"};
        clients::OptionValues& options = seat.engine.options;
        if (!engine_.eval.empty()) {
            options["Eval"] = engine_.eval;
        }
        if (engine_.threads) {
            options["Threads"] = std::to_string(*engine_.threads);
        }
        if (engine_.hash) {
            options["Hash"] = std::to_string(*engine_.hash);
        }
        return flags_.play(
            {.seats = {seat, seat}, .format = match::Format::SelfPlay, .games = games_});
    }

private:
    std::uint64_t games_ = 1;
    EngineFlags engine_;
    MatchFlags flags_;
};

}  // namespace

void add_selfplay_command(Program& program) {
    program.add<SelfplayCommand>("selfplay", "Watch Chuhe play itself",
                                 "chuhe selfplay --games 2 --seed 7 --pgn games.pgn");
}

}  // namespace chuhe::cli
