#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "engine/game.h"
#include "tools/cli/arguments.h"

namespace chuhe::cli {

/// The flags that name a position: --fen or --game with --ply, and then --moves.
class PositionFlags {
public:
    void declare(Command& command);

    /// Whether any of the flags was given.
    [[nodiscard]] bool given() const { return fen_ || file_ || moves_; }
    [[nodiscard]] const std::optional<std::string>& file() const { return file_; }
    /// Throws InputError for a bad FEN, file or move.
    [[nodiscard]] Game game() const;

private:
    [[nodiscard]] Game game_from_file() const;

    std::optional<std::string> fen_;
    std::optional<std::string> file_;
    std::size_t game_number_ = 1;
    std::optional<std::size_t> ply_;
    std::optional<std::string> moves_;
};

}  // namespace chuhe::cli
