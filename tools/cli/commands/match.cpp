#include "support/mapped.h"
#include "support/refuse.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/match_flags.h"

namespace chuhe::cli {

Exit match_command(Command& command) {
    std::vector<std::string> engines;
    std::string tournament;
    std::optional<match::Sprt> sprt;
    MatchFlags flags;
    command.list("--engine", "SETTINGS", engines,
                 "A player, given twice or more: \"cmd=PROGRAM name=N option.Hash=16\".\n"
                 "Without cmd= it is the built-in engine. More keys: args, dir, tc, st,\n"
                 "nodes, depth, timemargin, timeout, restart; and, to overrule what is\n"
                 "detected, proto, rankbase, letters, fentail, timeunit");
    flags.declare_encounters(command,
                             "Games for each pairing (default: 2, or until --sprt decides)");
    command.choice("--tournament", tournament, {"roundrobin", "gauntlet"},
                   "All meet all (the default), or the first meets the rest");
    command.parsed(
        "--sprt", "SETTINGS", sprt, match::Sprt::parse,
        "Stop when a test decides: \"elo0=0 elo1=5 alpha=0.05 beta=0.05 model=normalized\"");
    flags.declare(command);
    command.parse();

    if (engines.size() < 2) {
        refuse("give --engine twice or more; --engine name=Chuhe is the built-in engine");
    }
    constexpr std::uint64_t kGamesForSprt = 1'000'000;
    MatchPlan plan{
        .seats =
            mapped(engines, [&flags](const std::string& engine) { return flags.seat(engine); }),
        .format = tournament == "gauntlet" ? match::Format::Gauntlet : match::Format::RoundRobin,
        .games = flags.games().value_or(sprt ? kGamesForSprt : 2),
        .sprt = sprt};

    return flags.play(std::move(plan));
}

Exit selfplay_command(Command& command) {
    std::uint64_t games = 1;
    command.number("--games", games, 1, match::Schedule::kMostGames,
                   "Games to play, each from its own opening (default: 1)");
    const auto& engine_flags = command.shared<EngineFlags>();
    const auto& flags = command.shared<MatchFlags>();
    command.parse();

    match::Seat seat{.name = "Chuhe"};
    seat.engine.options = engine_flags.options();
    return flags.play({.seats = {seat, seat}, .format = match::Format::SelfPlay, .games = games});
}

}  // namespace chuhe::cli
