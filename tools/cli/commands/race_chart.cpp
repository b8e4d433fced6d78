#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "records/plot/plot.h"
#include "tools/cli/commands/race_report.h"

namespace chuhe::cli {
namespace {

constexpr std::array<std::string_view, boards::kEvents.size()> kPanelTitles{
    "Perft, last ply counted", "Perft, every move made", "Alpha-beta search"};
constexpr double kFirstRowTop = 84;
constexpr double kRowPitch = 26;
constexpr double kBarThickness = 18;

std::string_view colour_of_kind(std::string_view kind) {
    if (kind == "program") {
        return "#2f6fa7";
    }
    return kind == "mailbox" ? "#66717e" : "#b5342a";
}

/// Each panel has a scale of its own, which starts at zero.
void draw_panel(plot::Svg& svg, std::span<const RaceRow> rows, std::size_t event, double left,
                double width) {
    constexpr double kLabelRoom = 60;
    plot::Scale across{.start = left, .end = left + width - kLabelRoom};
    for (const RaceRow& row : rows) {
        across.high = std::max(across.high, event < row.speeds.size() ? row.speeds[event].high : 0);
    }
    svg.text({left, kFirstRowTop - 12}, kPanelTitles.at(event), {.size = 13, .bold = true});
    double top = kFirstRowTop;
    for (const RaceRow& row : rows) {
        if (event < row.speeds.size()) {
            const boards::Speed& speed = row.speeds[event];
            const double middle = top + (kBarThickness / 2);
            svg.rectangle({left, top}, {across(speed.median), top + kBarThickness},
                          colour_of_kind(row.kind));
            svg.line({{across(speed.low), middle}, {across(speed.high), middle}}, "#111");
            svg.text({across(speed.high) + 5, top + 14},
                     fmt::format("{} {}", millions_text(speed.median), row.remark));
        } else if (event == 0) {
            svg.text({left, top + 14}, row.remark);
        }
        top += kRowPitch;
    }
}

void draw_key(plot::Svg& svg, std::span<const RaceRow> rows, double right) {
    for (const std::string_view kind : {"program", "mailbox", "bitboard"}) {
        if (std::ranges::count(rows, kind, &RaceRow::kind) > 0) {
            right -= 90;
            svg.rectangle({right, 18}, {right + 13, 31}, colour_of_kind(kind));
            svg.text({right + 18, 29}, kind);
        }
    }
}

}  // namespace

std::string race_chart(const RaceReport& report) {
    constexpr std::string_view kTitle = "Million nodes a second";
    constexpr double kPanelsWidth = 765;
    constexpr double kLetterWidth = 8;
    const std::vector<RaceRow> rows = report.rows();
    const std::size_t panels = report.result.standings.empty() ? 1 : kPanelTitles.size();
    const double panel_width = kPanelsWidth / static_cast<double>(panels);
    double left = 0;
    for (const RaceRow& row : rows) {
        left = std::max(left, 26 + (kLetterWidth * static_cast<double>(row.name.size())));
    }

    plot::Svg svg;
    svg.text({16, 30}, kTitle, {.colour = "#222", .size = 17, .bold = true});
    draw_key(svg, rows, left + kPanelsWidth);
    double bottom = kFirstRowTop;
    for (const RaceRow& row : rows) {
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
