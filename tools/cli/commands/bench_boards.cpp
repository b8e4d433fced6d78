#include "tools/cli/commands/bench_boards.h"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <string>

#include "tools/boards/contest.h"
#include "tools/boards/machine.h"
#include "tools/cli/json_output.h"
#include "tools/cli/progress.h"
#include "tools/os/interrupt.h"

namespace chuhe::cli {
namespace {

class ContestReport {
public:
    ContestReport(const boards::ContestResult& result, std::size_t positions, int depth)
        : result_{result}, positions_{positions}, depth_{depth} {}

    void print_document() const {
        Json list = Json::array();
        for (const boards::Standing& standing : result_.standings) {
            Json row{{"name", standing.board->name},
                     {"kind", name_of(standing.board->kind)},
                     {"description", standing.board->description},
                     {"table_bytes", standing.table_bytes}};
            for (const Event event : boards::kEvents) {
                add_speed(row, event, standing.speed(event));
            }
            list.push_back(row);
        }
        Json own = Json::object();
        add_speed(own, Event::Bulk, result_.own_perft);
        print_json({{"nodes", result_.bulk_nodes},
                    {"nps", std::llround(result_.own_perft.median)},
                    {"isa", machine_.tier},
                    {"cpu", machine_.cpu},
                    {"compiler", machine_.compiler},
                    {"flags", machine_.flags},
                    {"positions", positions_},
                    {"depth", depth_},
                    {"rounds", result_.race.rounds},
                    {"no_bulk_nodes", result_.leaves.nodes},
                    {"key_sum", fmt::format("{:016x}", result_.leaves.keys)},
                    {"search_nodes", result_.search_nodes},
                    {"perft", own},
                    {"boards", list}});
    }

    void print_table() const {
        fmt::print(
            "{}Million nodes a second: the geometric mean over {} positions, to at most depth {}.\n"
            "The median of {} rounds, their range, and the ratio to the best mailbox.\n\n"
            "{:<12}{:<9}{:>22}{:>22}{:>22}{:>11}\n",
            machine_.text(), positions_, depth_, result_.race.rounds, "board", "kind", "bulk perft",
            "no-bulk perft", "alpha-beta", "tables");
        fmt::print("{:<12}{:<9}{}\n", "chuhe perft", "bitboard",
                   cell(Event::Bulk, result_.own_perft));
        for (const boards::Standing& standing : result_.standings) {
            fmt::print("{:<12}{:<9}", standing.board->name, name_of(standing.board->kind));
            for (const Event event : boards::kEvents) {
                fmt::print("{}", cell(event, standing.speed(event)));
            }
            fmt::print("{:>8} KB\n", (standing.table_bytes + 1023) / 1024);
        }
        fmt::print(
            "\nEvery board counted {} nodes, made {} leaves with the key sum {:016x},\nand "
            "searched {} nodes. 'chuhe perft' is the production board in a perft of its own.\n",
            result_.bulk_nodes, result_.leaves.nodes, result_.leaves.keys, result_.search_nodes);
    }

private:
    using Event = boards::Event;

    [[nodiscard]] double ratio(Event event, const boards::Speed& speed) const {
        const double best = result_.best_mailbox(event);
        return best > 0 ? speed.median / best : 0;
    }

    void add_speed(Json& row, Event event, const boards::Speed& speed) const {
        const std::string prefix =
            std::array{"bulk", "no_bulk", "search"}[static_cast<std::size_t>(event)];
        row[prefix + "_nps"] = std::llround(speed.median);
        row[prefix + "_low"] = std::llround(speed.low);
        row[prefix + "_high"] = std::llround(speed.high);
        row[prefix + "_ratio"] = ratio(event, speed);
    }

    [[nodiscard]] std::string cell(Event event, const boards::Speed& speed) const {
        return fmt::format("{:>10.1f}{:>4.0f}%{:>6.2f}x", speed.median / 1e6, 100 * speed.spread(),
                           ratio(event, speed));
    }

    const boards::ContestResult& result_;
    std::size_t positions_;
    int depth_;
    boards::Machine machine_ = boards::Machine::current();
};

}  // namespace

void BoardContestFlags::declare(Command& command) {
    const Option boards =
        command.flag("--boards", boards_, "Race the bitboards against the mailbox boards");
    command
        .number("--perft-depth", depth_, 1, boards::kDeepestStandardCount,
                "The boards' depth (default: 5)")
        .needs(boards);
    command.number("--rounds", rounds_, 1, 1000, "How often each board is timed (default: 5)")
        .needs(boards);
}

Exit BoardContestFlags::run(const std::vector<boards::PerftCase>& suite, bool json) const {
    const int depth = depth_.value_or(boards::kContestDepth);
    ProgressBar bar;
    boards::RaceOptions options{.stop = os::interrupt_token(),
                                .on_progress = [&bar](double done) { bar.update(done, "boards"); }};
    options.rounds = rounds_.value_or(options.rounds);
    const auto give_up = [&bar](std::string_view cause) {
        bar.clear();
        fmt::print(stderr, "chuhe: {}\n", cause);
        return Exit::CheckFailed;
    };
    try {
        const boards::ContestResult result =
            boards::run_contest(boards::contestants(), suite, depth, options);
        if (result.standings.empty()) {
            return give_up("stopped before the first round was over");
        }
        bar.clear();
        const ContestReport report{result, suite.size(), depth};
        if (json) {
            report.print_document();
        } else {
            report.print_table();
        }
        return Exit::Success;
    } catch (const boards::WrongCount& error) {
        return give_up(error.what());
    }
}

}  // namespace chuhe::cli
