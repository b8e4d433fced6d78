#pragma once

#include <filesystem>
#include <optional>

#include "tools/cli/arguments.h"

namespace chuhe::cli {

/// The part of `bench` that races the boards against each other: --boards and the flags it brings.
class BoardContestFlags {
public:
    void declare(Command& command);

    [[nodiscard]] bool given() const { return boards_; }
    [[nodiscard]] Exit run(bool json) const;

private:
    bool boards_ = false;
    std::optional<std::filesystem::path> suite_;
    std::optional<int> depth_;
    std::optional<int> rounds_;
};

}  // namespace chuhe::cli
