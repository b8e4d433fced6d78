// Chuhe, a Xiangqi engine, as a library. Include this header and no other, and write the names as
// chuhe::Game. All text is UTF-8.
#pragma once

#include "chuhe/batch.h"
#include "chuhe/engine.h"
#include "chuhe/game.h"
#include "chuhe/position.h"
#include "chuhe/record.h"
#include "chuhe/types.h"

// The engine's inner classes have the same names directly in `chuhe`. The public ones have their
// own namespace so that the linker tells them apart.
namespace chuhe {
using namespace v1;
}  // namespace chuhe
