#include "tools/cli/commands/race_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tools/cli/commands/difference_report.h"
#include "tools/cli/console.h"
#include "tools/cli/json_output.h"

namespace chuhe::cli {
namespace {

using boards::ContestResult;
using boards::Event;
using boards::Speed;
using deep_perft::Rival;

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

/// Two builds of one engine call themselves the same, so then they go by their command lines.
const std::string& name_in_race(const Rival& rival, std::span<const Rival> all) {
    const deep_perft::Peer& peer = rival.peer();
    const auto namesakes = std::ranges::count_if(
        all, [&peer](const Rival& other) { return other.peer().own_name() == peer.own_name(); });
    const bool is_known_by_own_name =
        peer.program().name.empty() && !peer.own_name().empty() && namesakes == 1;
    return is_known_by_own_name ? peer.own_name() : peer.name();
}

}  // namespace

std::string millions_text(double nodes_per_second) {
    const int power = static_cast<int>(std::log10(std::max(nodes_per_second, 1.0)));
    const int decimals = std::clamp(8 - power, 1, 5);
    return fmt::format("{:.{}f}", nodes_per_second / 1e6, decimals);
}

std::vector<RaceRow> RaceReport::rows() const {
    std::vector<RaceRow> rows{{"chuhe perft", "bitboard", {result.own_perft}}};
    for (const boards::Standing& standing : result.standings) {
        rows.push_back({std::string{standing.board->name},
                        name_of(standing.board->kind),
                        {standing.speeds.begin(), standing.speeds.end()}});
    }
    for (std::size_t index = 0; index < rivals.size(); ++index) {
        const Rival& rival = rivals[index];
        RaceRow& row =
            rows.emplace_back(RaceRow{printable(name_in_race(rival, rivals)), "program"});
        if (rival.wrong() > 0) {
            row.remark = rival.has_broken_down() ? "FAILED" : "WRONG";
        } else {
            row.speeds.push_back(result.guests[index]);
            row.remark = rival.is_rough() ? "rough" : "";
        }
    }
    return rows;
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
    for (std::size_t index = 0; const Rival& rival : rivals) {
        const Speed& speed = result.guests[index++];
        const auto if_timed = [&rival](auto figure) {
            return rival.has_broken_down() ? Json() : Json(figure);
        };
        document["engines"].push_back(
            {{"name", name_in_race(rival, rivals)},
             {"command", rival.peer().program().command_line()},
             {"nps", if_timed(std::llround(speed.median))},
             {"low", if_timed(std::llround(speed.low))},
             {"high", if_timed(std::llround(speed.high))},
             {"ratio", if_timed(our_lead(result, speed))},
             {"rough", rival.is_rough()},
             {"wrong", rival.wrong()},
             {"difference",
              rival.difference() ? difference_document(*rival.difference()) : Json()}});
    }
    print_json(document);
}

void RaceReport::print_table() const {
    const bool has_boards = !result.standings.empty();
    show(
        "CPU:      {}, tier {}\nCompiler: {} {}\n"
        "Million nodes a second: the geometric mean over {} positions, to at most depth {}.\n"
        "The median of {} rounds, their range, and {}.\n\n",
        machine.cpu, machine.tier, machine.compiler, machine.flags, positions, depth,
        result.race.rounds,
        has_boards ? "the ratio to the best mailbox" : "Chuhe's speed over each program's");
    const std::vector<RaceRow> lines = rows();
    const std::size_t width = 1 + std::ranges::max(lines, {}, [](const RaceRow& row) {
                                      return row.name.size();
                                  }).name.size();
    show("{:<{}}{:<9}{:>25}", has_boards ? "board" : "program", width, "kind", "bulk perft");
    if (has_boards) {
        show("{:>25}{:>25}{:>11}", "no-bulk perft", "alpha-beta", "tables");
    }
    std::string leads;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const auto& [name, kind, speeds, remark] = lines[index];
        show("\n{:<{}}{:<9}", name, width, kind);
        for (std::size_t event = 0; const Speed& speed : speeds) {
            show("{:>10}{:>4.0f}%{:>9.2f}x", millions_text(speed.median), 100 * speed.spread(),
                 has_boards ? ratio_to_mailbox(result, boards::kEvents.at(event++), speed)
                            : our_lead(result, speed));
        }
        if (speeds.size() > 1) {
            show("{:>8} KB", (result.standings[index - 1].table_bytes + 1023) / 1024);
        } else if (kind == "program" && !speeds.empty()) {
            leads +=
                fmt::format("Its speed is {}{:.2f} times that of {}.\n",
                            remark.empty() ? "" : "roughly ", our_lead(result, speeds[0]), name);
        }
        show("{}{}", remark.empty() ? "" : "  ", remark);
    }
    if (has_boards) {
        show(
            "\n\nEvery board counted {} nodes, made {} leaves with the key sum {:016x},\nand "
            "searched {} nodes. The boards walk one position at a time; 'chuhe perft' counts many "
            "at once.\n{}",
            result.bulk_nodes, result.leaves.nodes, result.leaves.keys, result.search_nodes, leads);
    } else {
        show("\n\nThe positions hold {} nodes. Every count was checked.\n", result.bulk_nodes);
    }

    if (std::ranges::any_of(rivals, &Rival::is_rough)) {
        show("A rough speed comes from counts too short to time. Raise --perft-depth.\n");
    }
    for (const Rival& rival : rivals) {
        if (rival.wrong() > 0) {
            show("\n{}.\n", printable(name_in_race(rival, rivals) + ' ' + rival.mistake()));
        }
        if (rival.difference()) {
            print_difference(*rival.difference(), name_in_race(rival, rivals));
        }
    }
}

}  // namespace chuhe::cli
