#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "engine/engine.h"
#include "tools/cli/arguments.h"

namespace chuhe::cli {

/// The flags that limit a search: --depth, --nodes and --movetime.
struct LimitFlags {
    std::optional<int> depth;
    std::optional<std::uint64_t> nodes;
    std::optional<int> move_time;

    void declare(Command& command);
    [[nodiscard]] bool given() const { return depth || nodes || move_time; }
    /// `fallback` is the time for a move when no flag was given.
    [[nodiscard]] Limits limits(Milliseconds fallback) const;
};

/// The flags that set up the built-in engine: --eval, --threads and --hash.
struct EngineFlags {
    std::string eval;
    std::optional<int> threads;
    std::optional<int> hash;

    void declare(Command& command);
    /// Only the flag that picks the evaluation.
    void declare_evaluation(Command& command);
    /// The engine's options for the flags that were given.
    [[nodiscard]] std::map<std::string, std::string> options() const;
    void apply(Engine& engine) const;
};

/// A score for people, such as "+35" or "mate in 3".
[[nodiscard]] std::string describe(Score score);

}  // namespace chuhe::cli
