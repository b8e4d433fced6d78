#include <fmt/format.h>

#include <cmath>

#include "records/folder.h"
#include "search/parameters.h"
#include "support/mapped.h"
#include "support/refuse.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/match_flags.h"
#include "tools/cli/commands/tuning_chart.h"
#include "tools/cli/console.h"
#include "tools/cli/json_output.h"
#include "tools/match/summary.h"
#include "tools/os/interrupt.h"

namespace chuhe::cli {
namespace {

class TuningView final : public MatchView {
public:
    TuningView(const match::Tuner& tuner, bool json, jobs::OutputFile* chart)
        : tuner_{tuner}, json_{json}, chart_{chart} {}

    void show_game(const match::PlayedGame& /*played*/,
                   const match::Standings& /*standings*/) override {}

    [[nodiscard]] std::string progress(const match::Standings& /*standings*/) const override {
        return as_words("");
    }

    void show_end(const match::Standings& standings, bool complete) override {
        if (json_) {
            print_json({{"parameters", as_object()},
                        {"games", standings.games()},
                        {"forfeits", standings.forfeits()},
                        {"changed_engines", standings.schedule().changed_engines()},
                        {"complete", complete}});
        } else {
            show("{}\nFor --engine, after {} games: {}\n{}", as_table(), standings.games(),
                 as_words("option."), changes_text(standings.schedule()));
        }
        if (standings.forfeits() > 0) {
            warn("games forfeited, which count as losses: {}", standings.forfeits());
        }
        if (chart_ != nullptr && standings.games() > 0) {
            chart_->write(tuning_chart(tuner_));
            if (complete) {
                chart_->commit();
            }
        }
    }

private:
    [[nodiscard]] std::string as_words(std::string_view lead) const {
        std::string words;
        for (std::size_t i = 0; const match::Parameter& parameter : tuner_.parameters()) {
            words += fmt::format("{}{}{}={}", words.empty() ? "" : " ", lead, parameter.name,
                                 parameter.text_of(tuner_.values()[i++]));
        }
        return printable(words);
    }

    [[nodiscard]] std::string as_table() const {
        constexpr std::string_view kRow = "{:>12} {:>12} {:>12}  {}\n";
        std::string table = fmt::format(kRow, "Start", "Tuned", "Steps moved", "Parameter");
        for (std::size_t i = 0; const match::Parameter& parameter : tuner_.parameters()) {
            const double value = tuner_.values()[i++];
            table += fmt::format(kRow, parameter.text_of(parameter.start), parameter.text_of(value),
                                 fmt::format("{:+.2f}", (value - parameter.start) / parameter.step),
                                 printable(parameter.name));
        }
        return table;
    }

    [[nodiscard]] Json as_object() const {
        Json object;
        for (std::size_t i = 0; const match::Parameter& parameter : tuner_.parameters()) {
            const double value = tuner_.values()[i++];
            object[parameter.name] = parameter.is_whole ? Json(std::llround(value)) : Json(value);
        }
        return object;
    }

    const match::Tuner& tuner_;
    bool json_;
    jobs::OutputFile* chart_;
};

/// Those of Chuhe's search that have a step.
std::vector<match::ParameterWish> own_parameters() {
#define CHUHE_WISH(word, value, least, most, size) {.name = #word, .step = (size)},
    std::vector<match::ParameterWish> wishes{CHUHE_PARAMETERS(CHUHE_WISH)};
#undef CHUHE_WISH
    std::erase_if(wishes, [](const match::ParameterWish& wish) { return wish.step == 0; });
    return wishes;
}

constexpr std::uint64_t kUsualGames = 10'000;

void require_sound_plan(const match::Seat& seat, std::uint64_t games, std::uint64_t pairs,
                        const MatchFlags& flags) {
    if (games % 2 != 0) {
        refuse("--games: games are played in pairs, so give an even number");
    }
    if (flags.shard().count > 1) {
        refuse("--shard: each pair depends on those before, so a run cannot be shared out");
    }
    if (param::kAreOptions && seat.is_built_in()) {
        refuse("the engines of one process share their margins, so give cmd= a program");
    }
    if (std::cmp_greater(flags.concurrency(), 2 * pairs)) {
        warn("only {} games can be played at once; raise --pairs", 2 * pairs);
    }
}

std::vector<match::Parameter> parameters_of(
    match::Seat seat, const std::vector<std::string>& params,
    const std::optional<std::filesystem::path>& params_file) {
    std::vector<match::ParameterWish> wishes = params_file
                                                   ? match::ParameterWish::read(*params_file)
                                                   : std::vector<match::ParameterWish>{};
    for (const std::string& words : params) {
        naming_errors("--param", [&] { wishes.push_back(match::ParameterWish::parse(words)); });
    }
    if (wishes.empty() && param::kAreOptions) {
        wishes = own_parameters();
    }
    if (wishes.empty()) {
        refuse("name the options to tune, with --param or --params");
    }
    std::ignore = prepare_seats(std::span{&seat, 1}, {.stop = os::interrupt_token()});
    return mapped(wishes, [&seat](const auto& wish) { return wish.for_engine(seat.listed); });
}

}  // namespace

Exit tune_command(Command& command) {
    std::string engine_words;
    std::vector<std::string> params;
    std::optional<std::filesystem::path> params_file;
    std::uint64_t pairs = match::Tuner::Length{}.pairs_per_iteration;
    std::optional<std::filesystem::path> chart_path;
    MatchFlags flags;
    command.text("--engine", "SETTINGS", engine_words, "The engine to tune, as in `match`")
        .required();
    command.list("--param", "SETTINGS", params,
                 "An option to tune: \"name=N start=S min=A max=B step=C\". What is left out\n"
                 "comes from the engine's list. More keys: rate, type");
    command.text("--params", "FILE", params_file,
                 "One on each line, also as OpenBench has it: N, int, S, A, B, C_END, R_END");
    flags.declare_encounters(command, fmt::format("Games to play (default: {})", kUsualGames));
    command.number("--pairs", pairs, 1, kMaxThreads,
                   "Pairs of games in an iteration, which can be played at once (default: 8)");
    command.text("--chart", "FILE.svg", chart_path, "Draw the course of each parameter");
    flags.declare(command);
    command.parse();

    const std::uint64_t games = flags.games().value_or(kUsualGames);
    const match::Seat seat = flags.seat(engine_words);
    require_sound_plan(seat, games, pairs, flags);
    match::Tuner tuner{parameters_of(seat, params, params_file), {games / 2, pairs}, flags.seed()};

    MatchPlan plan{
        .seats = {seat, seat}, .format = match::Format::Tuning, .games = games, .tuner = &tuner};
    plan.seats[0].name = "Plus";
    plan.seats[1].name = "Minus";
    jobs::RunFiles files = flags.files_read(plan.seats);
    if (params_file) {
        files.add_input(*params_file);
    }
    std::optional<jobs::OutputFile> chart;
    if (chart_path) {
        require_fitting_name(*chart_path, ".svg");
        chart.emplace(*chart_path, files);
    }
    TuningView view{tuner, flags.output().json, chart ? &*chart : nullptr};
    return flags.play(std::move(plan), view, files);
}

}  // namespace chuhe::cli
