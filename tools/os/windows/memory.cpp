#include "tools/os/memory.h"

#include <windows.h>

namespace chuhe::os {

std::uint64_t available_memory() {
    MEMORYSTATUSEX status{};
    status.dwLength = sizeof status;
    return GlobalMemoryStatusEx(&status) != 0 ? status.ullAvailPhys : UINT64_MAX;
}

void release_free_memory() {}

// Large pages take a privilege that a user does not normally have.
std::pmr::memory_resource* large_page_memory() {
    return std::pmr::new_delete_resource();
}

}  // namespace chuhe::os
