#pragma once

#include <string>

#include "engine/game.h"

namespace chuhe {

/// The game's position as an SVG document, with its last move and the side to move marked.
[[nodiscard]] std::string diagram_svg(const Game& game, Colour at_bottom = Colour::Red);

}  // namespace chuhe
