#include "tools/cli/commands/race_chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "records/plot/plot.h"

namespace chuhe::cli {
namespace {

struct BarKind {
    std::string_view name;
    std::string_view colour;
};
constexpr BarKind kBitboardBar{"bitboard", "#b5342a"};
constexpr BarKind kMailboxBar{"mailbox", "#66717e"};
constexpr BarKind kProgramBar{"program", "#2f6fa7"};

constexpr std::array<std::string_view, boards::kEvents.size()> kPanelTitles{
    "Perft, last ply counted", "Perft, every move made", "Alpha-beta search"};
constexpr double kFirstRowTop = 84;
constexpr double kRowPitch = 26;
constexpr double kBarThickness = 18;

struct BarRow {
    std::string_view name;
    BarKind kind;
    /// For the first events, as many as it has a speed in.
    std::vector<boards::Speed> speeds;
    /// After the figure, or in its place.
    std::string_view remark{};
};

std::vector<BarRow> bar_rows(const RaceReport& report) {
    std::vector<BarRow> rows{{kOwnRowName, kBitboardBar, {report.result.own_perft}}};
    for (const boards::Standing& standing : report.result.standings) {
        const bool is_mailbox = standing.board->kind == boards::BoardKind::Mailbox;
        rows.push_back({standing.board->name,
                        is_mailbox ? kMailboxBar : kBitboardBar,
                        {standing.speeds.begin(), standing.speeds.end()}});
    }
    for (const RivalRow& rival : report.rivals) {
        if (rival.wrong == 0) {
            rows.push_back(
                {rival.name, kProgramBar, {rival.speed.value()}, rival.is_rough ? " (rough)" : ""});
        } else {
            rows.push_back({rival.name, kProgramBar, {}, rival.speed ? "wrong count" : "failed"});
        }
    }
    return rows;
}

/// Each panel has a scale of its own, which starts at zero.
void draw_panel(plot::Svg& svg, std::span<const BarRow> rows, std::size_t event, double left,
                double width) {
    constexpr double kLabelRoom = 60;
    plot::Scale across{.start = left, .end = left + width - kLabelRoom};
    for (const BarRow& row : rows) {
        across.high = std::max(across.high, event < row.speeds.size() ? row.speeds[event].high : 0);
    }
    svg.text({left, kFirstRowTop - 12}, kPanelTitles.at(event), {.size = 13, .bold = true});
    double top = kFirstRowTop;
    for (const BarRow& row : rows) {
        if (event < row.speeds.size()) {
            const boards::Speed& speed = row.speeds[event];
            const double middle = top + (kBarThickness / 2);
            svg.rectangle({left, top}, {across(speed.median), top + kBarThickness},
                          row.kind.colour);
            svg.line({{across(speed.low), middle}, {across(speed.high), middle}}, "#111");
            svg.text({across(speed.high) + 5, top + 14},
                     millions_text(speed.median).append(row.remark));
        } else if (event == 0) {
            svg.text({left, top + 14}, row.remark);
        }
        top += kRowPitch;
    }
}

void draw_key(plot::Svg& svg, std::span<const BarRow> rows, double right) {
    for (const BarKind kind : {kProgramBar, kMailboxBar, kBitboardBar}) {
        if (std::ranges::any_of(rows,
                                [&](const BarRow& row) { return row.kind.name == kind.name; })) {
            right -= 90;
            svg.rectangle({right, 18}, {right + 13, 31}, kind.colour);
            svg.text({right + 18, 29}, kind.name);
        }
    }
}

}  // namespace

std::string race_chart(const RaceReport& report) {
    constexpr std::string_view kTitle = "Million nodes a second";
    constexpr double kPanelsWidth = 765;
    constexpr double kLetterWidth = 8;
    const std::vector<BarRow> rows = bar_rows(report);
    const std::size_t panels = report.result.standings.empty() ? 1 : kPanelTitles.size();
    const double panel_width = kPanelsWidth / static_cast<double>(panels);
    double left = 0;
    for (const BarRow& row : rows) {
        left = std::max(left, 26 + (kLetterWidth * static_cast<double>(row.name.size())));
    }

    plot::Svg svg;
    svg.text({16, 30}, kTitle, {.colour = "#222", .size = 17, .bold = true});
    draw_key(svg, rows, left + kPanelsWidth);
    double bottom = kFirstRowTop;
    for (const BarRow& row : rows) {
        svg.text({left - 10, bottom + 14}, row.name, {.anchor = "end", .size = 13});
        bottom += kRowPitch;
    }
    for (std::size_t event = 0; event < panels; ++event) {
        draw_panel(svg, rows, event, left + (panel_width * static_cast<double>(event)),
                   panel_width);
    }
    svg.text(
        {16, bottom + 22},
        fmt::format("The geometric mean over {} positions, to at most depth {}; the median and "
                    "range of {} rounds.",
                    report.positions, report.depth, report.result.race.rounds),
        {.size = 11});
    const boards::Machine& machine = report.machine;
    svg.text({16, bottom + 38},
             fmt::format("{}, {}, tier {}", machine.cpu, machine.compiler, machine.tier),
             {.size = 11});
    return svg.document(left + kPanelsWidth, bottom + 50, kTitle);
}

}  // namespace chuhe::cli
