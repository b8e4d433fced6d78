#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/notation/notation.h"
#include "tools/cli/arguments.h"

namespace chuhe::cli {

/// How a command prints moves.
class MoveStyle {
public:
    void declare(Command& command);

    [[nodiscard]] Notation notation() const;

    /// `move` is legal in `position`.
    [[nodiscard]] std::string text(const Position& position, Move move) const;
    /// `moves` are played one after another from `position`.
    [[nodiscard]] std::vector<std::string> texts(const Position& position,
                                                 std::span<const Move> moves) const;

private:
    std::string notation_ = "iccs";
};

}  // namespace chuhe::cli
