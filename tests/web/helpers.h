#pragma once

#include <string_view>

#include "engine/engine.h"

namespace chuhe::web {

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

inline void use_small_hash(Engine& engine) {
    engine.set_option("Hash", "1");
}

}  // namespace chuhe::web
