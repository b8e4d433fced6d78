#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/match_flags.h"

namespace chuhe::cli {
namespace {

class MatchCommand {
public:
    void declare(Command& command) {
        command.list("--engine", "SETTINGS", engines_,
                     "A player, given twice or more: \"cmd=PROGRAM name=N option.Hash=16\".\n"
                     "Without cmd= it is the built-in engine. More keys: args, dir, tc, st,\n"
                     "nodes, depth, timemargin, timeout, restart; and, to overrule what is\n"
                     "detected, proto, rankbase, letters, fentail, timeunit");
        flags_.declare_encounters(command,
                                  "Games for each pairing (default: 2, or until --sprt decides)");
        command.choice("--tournament", tournament_, {"roundrobin", "gauntlet"},
                       "All meet all (the default), or the first meets the rest");
        command.parsed(
            "--sprt", "SETTINGS", sprt_, match::Sprt::parse,
            "Stop when a test decides: \"elo0=0 elo1=5 alpha=0.05 beta=0.05 model=normalized\"");
        flags_.declare(command);
    }

    [[nodiscard]] Exit run() const {
        if (engines_.size() < 2) {
            throw InputError{
                "give --engine twice or more; --engine name=Chuhe is the built-in engine"};
        }
        constexpr std::uint64_t kGamesForSprt = 1'000'000;
        MatchPlan plan{.seats = {},
                       .format = tournament_ == "gauntlet" ? match::Format::Gauntlet
                                                           : match::Format::RoundRobin,
                       .games = flags_.games().value_or(sprt_ ? kGamesForSprt : 2),
                       .sprt = sprt_};
        for (const std::string& engine : engines_) {
            plan.seats.push_back(flags_.seat(engine));
        }
        return flags_.play(std::move(plan));
    }

private:
    std::vector<std::string> engines_;
    std::string tournament_;
    std::optional<match::Sprt> sprt_;
    MatchFlags flags_;
};

class SelfplayCommand {
public:
    void declare(Command& command) {
        command.number("--games", games_, 1, match::Schedule::kMostGames,
                       "Games to play, each from its own opening (default: 1)");
        engine_.declare(command);
        flags_.declare(command);
    }

    [[nodiscard]] Exit run() const {
        match::Seat seat{.name = "Chuhe"};
        seat.engine.options = engine_.options();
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

void add_match_command(Program& program) {
    program.add<MatchCommand>("match", "Play engines against each other, with Elo and SPRT",
                              "chuhe match --engine name=Chuhe --engine cmd=fairy-stockfish "
                              "--tc 2+0.02 --games 20");
}

}  // namespace chuhe::cli
