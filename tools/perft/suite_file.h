#pragma once

#include <filesystem>
#include <vector>

#include "engine/game.h"
#include "tools/boards/suite.h"

namespace chuhe::deep_perft {

/// Reads a list of positions, each with any counts after it as `;D1 44 ;D2 1920`. Throws InputError
/// with the file, the line and the cause.
[[nodiscard]] std::vector<boards::PerftCase> read_suite(const std::filesystem::path& path);

/// A game that starts from each position.
[[nodiscard]] std::vector<Game> games_of(const std::vector<boards::PerftCase>& suite);

}  // namespace chuhe::deep_perft
