#pragma once

#include <optional>
#include <string>

#include "engine/game.h"
#include "tools/cli/arguments.h"

namespace chuhe::cli {

/// The flags that name a position: --fen and --moves.
class PositionFlags {
public:
    void declare(Command& command);

    /// Whether any of the flags was given.
    [[nodiscard]] bool given() const { return fen_ || moves_; }
    /// Throws InputError for a bad FEN or move.
    [[nodiscard]] Game game() const;

private:
    std::optional<std::string> fen_;
    std::optional<std::string> moves_;
};

}  // namespace chuhe::cli
