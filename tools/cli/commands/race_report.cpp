#include "tools/cli/commands/race_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tools/cli/commands/difference_report.h"
#include "tools/cli/json_output.h"

namespace chuhe::cli {
namespace {

using boards::ContestResult;
using boards::Event;
using boards::Speed;

double ratio_to_mailbox(const ContestResult& result, Event event, const Speed& speed) {
    const double best = result.best_mailbox(event);
    return best > 0 ? speed.median / best : 0;
}

double our_lead(const ContestResult& result, const Speed& speed) {
    return speed.median > 0 ? result.own_perft.median / speed.median : 0;
}

void add_board_speed(Json& row, const ContestResult& result, Event event, const Speed& speed) {
    const std::string prefix =
        std::array{"bulk", "no_bulk", "search"}[static_cast<std::size_t>(event)];
    row[prefix + "_nps"] = std::llround(speed.median);
    row[prefix + "_low"] = std::llround(speed.low);
    row[prefix + "_high"] = std::llround(speed.high);
    row[prefix + "_ratio"] = ratio_to_mailbox(result, event, speed);
}

Json boards_document(const ContestResult& result) {
    Json list = Json::array();
    for (const boards::Standing& standing : result.standings) {
        Json row{{"name", standing.board->name},
                 {"kind", name_of(standing.board->kind)},
                 {"description", standing.board->description},
                 {"table_bytes", standing.table_bytes}};
        for (const Event event : boards::kEvents) {
            add_board_speed(row, result, event, standing.speed(event));
        }
        list.push_back(row);
    }
    Json own = Json::object();
    add_board_speed(own, result, Event::Bulk, result.own_perft);
    return {{"no_bulk_nodes", result.leaves.nodes},
            {"key_sum", fmt::format("{:016x}", result.leaves.keys)},
            {"search_nodes", result.search_nodes},
            {"perft", own},
            {"boards", list}};
}

Json rival_document(const RivalRow& rival, const ContestResult& result) {
    const Speed speed = rival.speed.value_or(Speed{});
    const auto if_timed = [&rival](auto figure) { return rival.speed ? Json(figure) : Json(); };
    return {{"name", rival.name},
            {"command", rival.command},
            {"nps", if_timed(std::llround(speed.median))},
            {"low", if_timed(std::llround(speed.low))},
            {"high", if_timed(std::llround(speed.high))},
            {"ratio", if_timed(our_lead(result, speed))},
            {"rough", rival.is_rough},
            {"wrong", rival.wrong},
            {"difference", rival.difference ? difference_document(*rival.difference) : Json()}};
}

std::string speed_cell(const Speed& speed, double ratio, int ratio_width = 6) {
    return fmt::format("{:>10}{:>4.0f}%{:>{}.2f}x", millions_text(speed.median),
                       100 * speed.spread(), ratio, ratio_width);
}

std::string_view remark_on(const RivalRow& rival) {
    if (rival.wrong > 0) {
        return rival.speed ? "  WRONG" : "  FAILED";
    }
    return rival.is_rough ? "  rough" : "";
}

void print_board_rows(const RaceReport& report, std::size_t width) {
    const ContestResult& result = report.result;
    const auto cell = [&result](Event event, const Speed& speed) {
        return speed_cell(speed, ratio_to_mailbox(result, event, speed));
    };
    fmt::print("{:<{}}{:<9}{:>22}{:>22}{:>22}{:>11}\n", "board", width, "kind", "bulk perft",
               "no-bulk perft", "alpha-beta", "tables");
    fmt::print("{:<{}}{:<9}{}\n", kOwnRowName, width, "bitboard",
               cell(Event::Bulk, result.own_perft));
    for (const boards::Standing& standing : result.standings) {
        fmt::print("{:<{}}{:<9}", standing.board->name, width, name_of(standing.board->kind));
        for (const Event event : boards::kEvents) {
            fmt::print("{}", cell(event, standing.speed(event)));
        }
        fmt::print("{:>8} KB\n", (standing.table_bytes + 1023) / 1024);
    }
    for (const RivalRow& rival : report.rivals) {
        fmt::print("{:<{}}{:<9}{}{}\n", rival.name, width, "program",
                   rival.speed ? cell(Event::Bulk, *rival.speed) : "", remark_on(rival));
    }
    fmt::print(
        "\nEvery board counted {} nodes, made {} leaves with the key sum {:016x},\nand "
        "searched {} nodes. 'chuhe perft' is the production board in a perft of its own.\n",
        result.bulk_nodes, result.leaves.nodes, result.leaves.keys, result.search_nodes);
    for (const RivalRow& rival : report.rivals) {
        if (rival.wrong == 0) {
            fmt::print("Its speed is {:.2f} times that of {}.\n",
                       our_lead(result, rival.speed.value()), rival.name);
        }
    }
}

void print_program_rows(const RaceReport& report, std::size_t width) {
    constexpr int kRatioWidth = 11;
    const ContestResult& result = report.result;
    fmt::print("{:<{}}{:>27}\n", "program", width, "bulk perft");
    fmt::print("{:<{}}{}\n", kOwnRowName, width, speed_cell(result.own_perft, 1, kRatioWidth));
    for (const RivalRow& rival : report.rivals) {
        fmt::print("{:<{}}{}{}\n", rival.name, width,
                   rival.speed
                       ? speed_cell(*rival.speed, our_lead(result, *rival.speed), kRatioWidth)
                       : "",
                   remark_on(rival));
    }
    fmt::print("\nThe positions hold {} nodes. Every count was checked.\n", result.bulk_nodes);
}

}  // namespace

std::string millions_text(double nodes_per_second) {
    const int power = static_cast<int>(std::log10(std::max(nodes_per_second, 1.0)));
    const int decimals = std::clamp(8 - power, 1, 5);
    return fmt::format("{:.{}f}", nodes_per_second / 1e6, decimals);
}

void RaceReport::print_document() const {
    Json document{{"nodes", result.bulk_nodes},
                  {"nps", std::llround(result.own_perft.median)},
                  {"low", std::llround(result.own_perft.low)},
                  {"high", std::llround(result.own_perft.high)},
                  {"isa", machine.tier},
                  {"cpu", machine.cpu},
                  {"compiler", machine.compiler},
                  {"flags", machine.flags},
                  {"positions", positions},
                  {"depth", depth},
                  {"rounds", result.race.rounds}};
    if (!result.standings.empty()) {
        document.update(boards_document(result));
    }
    for (const RivalRow& rival : rivals) {
        document["engines"].push_back(rival_document(rival, result));
    }
    print_json(document);
}

void RaceReport::print_table() const {
    const bool has_boards = !result.standings.empty();
    fmt::print(
        "{}Million nodes a second: the geometric mean over {} positions, to at most depth {}.\n"
        "The median of {} rounds, their range, and {}.\n\n",
        machine.text(), positions, depth, result.race.rounds,
        has_boards ? "the ratio to the best mailbox" : "Chuhe's speed over each program's");
    std::size_t longest_name = kOwnRowName.size();
    for (const boards::Standing& standing : result.standings) {
        longest_name = std::max(longest_name, standing.board->name.size());
    }
    for (const RivalRow& rival : rivals) {
        longest_name = std::max(longest_name, rival.name.size());
    }
    (has_boards ? print_board_rows : print_program_rows)(*this, longest_name + 1);

    if (std::ranges::any_of(rivals, &RivalRow::is_rough)) {
        fmt::print("A rough speed comes from counts too short to time. Raise --perft-depth.\n");
    }
    for (const RivalRow& rival : rivals) {
        if (rival.wrong > 0) {
            fmt::print("\n{} {}.\n", rival.name, rival.mistake);
        }
        if (rival.difference) {
            print_difference(*rival.difference, rival.name);
        }
    }
}

}  // namespace chuhe::cli
