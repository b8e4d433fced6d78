#include "tools/os/memory.h"

#include <windows.h>

namespace chuhe::os {

std::uint64_t available_memory() {
    MEMORYSTATUSEX status{};
    status.dwLength = sizeof status;
    return GlobalMemoryStatusEx(&status) != 0 ? status.ullAvailPhys : UINT64_MAX;
}

}  // namespace chuhe::os
