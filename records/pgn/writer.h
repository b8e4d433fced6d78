#pragma once

#include <string>
#include <string_view>

#include "engine/notation/notation.h"
#include "records/game_tree.h"

namespace chuhe {

/// One game as UTF-8 PGN, ending in an empty line, so that games can be written one after another.
/// Nothing in the tree is lost: see escapes.h for how any text stays text.
[[nodiscard]] std::string to_pgn(const GameTree& game, Notation notation = Notation::Iccs);

/// "1-0", "0-1", "1/2-1/2" or "*".
[[nodiscard]] std::string_view pgn_text(Result result);

}  // namespace chuhe
