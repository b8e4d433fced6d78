#pragma once

#include <memory_resource>

namespace chuhe::os {

/// Memory that the kernel backs with 2 MB pages where it can. A hash table is probed at random, so
/// with small pages nearly every probe also misses the TLB. The programs make this the default
/// memory resource, which is where the search takes its table from.
[[nodiscard]] std::pmr::memory_resource* large_page_memory();

}  // namespace chuhe::os
