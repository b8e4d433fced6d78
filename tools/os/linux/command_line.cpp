#include "tools/os/command_line.h"

#include <cstddef>

namespace chuhe::os {

std::span<const char* const> utf8_arguments(int argc, const char* const* argv) {
    return {argv, static_cast<std::size_t>(argc)};
}

}  // namespace chuhe::os
