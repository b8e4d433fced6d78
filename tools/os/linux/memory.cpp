#include "tools/os/memory.h"

#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <string>

namespace chuhe::os {

std::uint64_t available_memory() {
    rlimit address_space{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &address_space);
    std::uint64_t bytes = address_space.rlim_cur;

    std::ifstream system{"/proc/meminfo"};
    for (std::string word; system >> word;) {
        if (std::uint64_t kilobytes = 0; word == "MemAvailable:" && system >> kilobytes) {
            bytes = std::min(bytes, kilobytes * 1024);
        }
    }
    // A container's limit. Without one, the file says "max".
    if (std::uint64_t limit = 0; std::ifstream{"/sys/fs/cgroup/memory.max"} >> limit) {
        bytes = std::min(bytes, limit);
    }
    return bytes;
}

void release_free_memory() {
#ifdef __GLIBC__
    // Left alone, each of these grows to the largest block that has been freed.
    constexpr int kLargeBlock = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, kLargeBlock);
    mallopt(M_TRIM_THRESHOLD, kLargeBlock);
    malloc_trim(0);
#endif
}

}  // namespace chuhe::os
