#pragma once

#include <cstdint>
#include <memory_resource>

namespace chuhe::os {

/// The bytes that this process could still take without swapping, as far as the system tells.
[[nodiscard]] std::uint64_t available_memory();

/// From now on, large blocks go back to the system when they are freed. Each call also gives back
/// what is free among the small ones. Only on Linux.
void release_free_memory();

/// Memory that the kernel backs with 2 MB pages where it can. A hash table is probed at random, so
/// with small pages nearly every probe also misses the TLB. The programs make this the default
/// memory resource, which is where the search takes its table from.
[[nodiscard]] std::pmr::memory_resource* large_page_memory();

}  // namespace chuhe::os
