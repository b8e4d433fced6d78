// What `bench --boards` and `bench --against` print.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/boards/contest.h"
#include "tools/boards/machine.h"
#include "tools/perft/comparison.h"

namespace chuhe::cli {

/// The row of chuhe::perft().
inline constexpr std::string_view kOwnRowName = "chuhe perft";

/// How another program did.
struct RivalRow {
    std::string name;
    std::string command;
    /// Empty after a crash or a hang.
    std::optional<boards::Speed> speed;
    bool is_rough = false;
    std::size_t wrong = 0;
    /// Goes on from the name. Empty if no count was wrong.
    std::string mistake;
    std::optional<deep_perft::Difference> difference;
};

struct RaceReport {
    boards::ContestResult result{};
    std::vector<RivalRow> rivals{};
    std::size_t positions = 0;
    int depth = 0;
    boards::Machine machine = boards::Machine::current();

    void print_document() const;
    void print_table() const;
};

/// In millions, with at least three digits even for a slow program.
[[nodiscard]] std::string millions_text(double nodes_per_second);

}  // namespace chuhe::cli
