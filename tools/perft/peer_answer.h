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
        std::string move;
        std::uint64_t nodes = 0;

        bool operator==(const Line&) const = default;
    };
    std::vector<Line> lines;
    std::uint64_t nodes = 0;
    /// From the question to the total.
    Seconds time{};
};

/// Moves are left in the program's own ranks. Lines of any other form are passed over.
class AnswerReader {
public:
    AnswerReader(int depth, bool is_script) : depth_{depth}, is_script_{is_script} {}

    /// Tells whether the line was the last.
    [[nodiscard]] bool read(std::string line);
    /// `time` is how long all the lines took to come.
    [[nodiscard]] PeerAnswer finish(Seconds time);

private:
    using Words = std::vector<std::string_view>;

    [[nodiscard]] bool read_table_row(const Words& words);

    int depth_;
    bool is_script_;
    PeerAnswer answer_;
    /// Sjaak II counts every smaller depth first.
    std::uint64_t shallower_nodes_ = 0;
};

}  // namespace chuhe::deep_perft
