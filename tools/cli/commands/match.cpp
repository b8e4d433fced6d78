#include <fmt/format.h>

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
        command.text("--each", "SETTINGS", each_, "Settings for every --engine");
        constexpr std::uint64_t kMost = match::Schedule::kMostGames;
        const Option games =
            command.number("--games", games_, std::uint64_t{1}, kMost,
                           "Games for each pairing (default: 2, or until --sprt decides)");
        command
            .number("--rounds", rounds_, std::uint64_t{1}, kMost / 2,
                    "The same in openings, each of which is played twice")
            .excludes(games);
        command.choice("--tournament", tournament_, {"roundrobin", "gauntlet"},
                       "All meet all (the default), or the first meets the rest");
        command.value(
            "--sprt", "SETTINGS",
            [this](const std::string& text) { sprt_ = match::Sprt::parse(text); },
            "Stop when a test decides: \"elo0=0 elo1=5 alpha=0.05 beta=0.05 model=normalized\"");
        flags_.declare(command);
    }

    [[nodiscard]] Exit run() const {
        if (engines_.size() < 2) {
            throw InputError{
                "give --engine twice or more; --engine name=Chuhe is the built-in engine"};
        }
        std::vector<match::Seat> seats(engines_.size());
        for (std::size_t i = 0; i < seats.size(); ++i) {
            read_into(seats[i], each_, "--each");
            read_into(seats[i], engines_[i], fmt::format("--engine {}", in_quotes(engines_[i])));
        }
        constexpr std::uint64_t kGamesForSprt = 1'000'000;
        const std::uint64_t games =
            rounds_ ? 2 * *rounds_ : games_.value_or(sprt_ ? kGamesForSprt : 2);
        const auto format =
            tournament_ == "gauntlet" ? match::Format::Gauntlet : match::Format::RoundRobin;
        return flags_.play(std::move(seats), format, games, sprt_);
    }

private:
    static void read_into(match::Seat& seat, const std::string& text, const std::string& flag) {
        try {
            seat.read(text);
        } catch (const InputError& error) {
            throw InputError{flag + ": " + error.what()};
        }
    }

    std::vector<std::string> engines_;
    std::string each_;
    std::optional<std::uint64_t> games_;
    std::optional<std::uint64_t> rounds_;
    std::string tournament_;
    std::optional<match::Sprt> sprt_;
    MatchFlags flags_;
};

}  // namespace

void add_match_command(Program& program) {
    program.add<MatchCommand>("match", "Play engines against each other, with Elo and SPRT",
                              "chuhe match --engine name=Chuhe --engine cmd=fairy-stockfish "
                              "--tc 2+0.02 --games 20");
}

}  // namespace chuhe::cli
