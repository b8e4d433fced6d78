#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "engine/analyst.h"
#include "tools/cli/arguments.h"

namespace chuhe::cli {

/// --engine, for the commands that can analyse with another program.
class GuestFlag {
public:
    struct Guest {
        std::string name{};
        /// Null without the flag. Each analyst is a process of its own.
        std::function<std::unique_ptr<Analyst>()> make{};
    };

    void declare(Command& command);
    /// Tries the program out. Throws InputError if it cannot analyse.
    [[nodiscard]] Guest open() const;

private:
    std::optional<std::string> words_;
};

}  // namespace chuhe::cli
