#pragma once

#include <cstdint>

namespace chuhe::os {

/// The bytes that this process could still take without swapping, as far as the system tells.
[[nodiscard]] std::uint64_t available_memory();

/// From now on, large blocks go back to the system when they are freed. Each call also gives back
/// what is free among the small ones. Only on Linux.
void release_free_memory();

}  // namespace chuhe::os
