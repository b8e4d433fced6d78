#pragma once

#include <cstdlib>
#include <optional>
#include <string>

namespace chuhe::os {

[[nodiscard]] inline std::optional<std::string> environment_value(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? std::optional<std::string>{value} : std::nullopt;
}

}  // namespace chuhe::os
