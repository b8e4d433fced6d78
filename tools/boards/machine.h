#pragma once

#include <string>
#include <string_view>

namespace chuhe::boards {

/// What a speed was measured on.
struct Machine {
    std::string cpu;
    std::string_view compiler;
    std::string_view flags;
    std::string_view tier;

    [[nodiscard]] static Machine current();
};

}  // namespace chuhe::boards
