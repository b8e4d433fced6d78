#pragma once

#include <cstdint>

namespace chuhe::os {

/// The bytes that this process could still take without swapping, as far as the system tells.
[[nodiscard]] std::uint64_t available_memory();

}  // namespace chuhe::os
