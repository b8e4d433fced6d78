#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/cli/arguments.h"

namespace chuhe::cli {

/// The part of `bench` that is a race: --boards, --against, and the flags that they bring.
class RaceFlags {
public:
    void declare(Command& command);

    /// Throws InputError for a flag of a race without one.
    [[nodiscard]] bool given() const;
    [[nodiscard]] Exit run(const std::optional<std::filesystem::path>& suite_file, bool json) const;

private:
    bool boards_ = false;
    std::vector<std::string> against_;
    std::optional<int> depth_;
    std::optional<int> rounds_;
    std::optional<std::filesystem::path> chart_;
};

}  // namespace chuhe::cli
