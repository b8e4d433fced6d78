// What `bench --boards` and `bench --against` print.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "tools/boards/machine.h"
#include "tools/perft/rival.h"

namespace chuhe::cli {

/// A line of the table, and a row of bars in the chart.
struct RaceRow {
    std::string name;
    /// "bitboard", "mailbox" or "program".
    std::string_view kind;
    /// For the first events, as many as it has a speed in. A program that was wrong has none.
    std::vector<boards::Speed> speeds{};
    std::string_view remark{};
};

struct RaceReport {
    boards::ContestResult result{};
    /// In the order of the result's guests.
    std::vector<deep_perft::Rival> rivals{};
    std::size_t positions = 0;
    int depth = 0;
    boards::Machine machine = boards::Machine::current();

    /// Chuhe's own perft, the boards, and the programs.
    [[nodiscard]] std::vector<RaceRow> rows() const;
    void print_document() const;
    void print_table() const;
};

/// In millions, with at least three digits even for a slow program.
[[nodiscard]] std::string millions_text(double nodes_per_second);

/// An SVG document with a panel of bars for each event.
[[nodiscard]] std::string race_chart(const RaceReport& report);

}  // namespace chuhe::cli
