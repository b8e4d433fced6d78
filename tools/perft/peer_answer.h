// What other programs print for a count. There are three forms:
//
//     go perft 2               a perftree script      Sjaak II's `perft 2 1`
//
//     h2e2: 45                 h2e2 45                Ch3-e3    45    1920
//     Nodes searched: 1920     1920                    2  1920  0.00  3344947.74nps
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace chuhe::deep_perft {

using Seconds = std::chrono::duration<double>;

struct PeerAnswer {
    struct Line {
        /// As the program wrote it.
        std::string move;
        std::uint64_t nodes = 0;

        bool operator==(const Line&) const = default;
    };
    std::vector<Line> lines;
    std::uint64_t nodes = 0;
    /// Of the lines that have none of the forms, the first with a move in it, or else the last.
    std::string unread;
    /// Sjaak II counts every smaller depth first, and these are their nodes.
    std::uint64_t shallower_nodes = 0;
    /// From the question to the total, without the share of those smaller depths.
    Seconds time{};

    /// Takes in a line of the answer for `depth`, and tells whether it held the total.
    [[nodiscard]] bool read(std::string_view line, int depth, bool is_script);
};

}  // namespace chuhe::deep_perft
