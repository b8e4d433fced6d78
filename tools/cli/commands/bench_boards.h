#pragma once

#include <optional>
#include <vector>

#include "tools/boards/suite.h"
#include "tools/cli/arguments.h"

namespace chuhe::cli {

/// The part of `bench` that races the boards against each other: --boards and the flags it brings.
class BoardContestFlags {
public:
    void declare(Command& command);

    [[nodiscard]] bool given() const { return boards_; }
    [[nodiscard]] Exit run(const std::vector<boards::PerftCase>& suite, bool json) const;

private:
    bool boards_ = false;
    std::optional<int> depth_;
    std::optional<int> rounds_;
};

}  // namespace chuhe::cli
