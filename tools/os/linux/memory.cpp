#include "tools/os/memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <new>
#include <string>

namespace chuhe::os {
namespace {

class LargePageMemory final : public std::pmr::memory_resource {
    static constexpr std::size_t kLargePage = std::size_t{2} << 20;

    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        const bool large = bytes >= kLargePage;
        void* block = nullptr;
        if (posix_memalign(&block, std::max(alignment, large ? kLargePage : sizeof block), bytes) !=
            0) {
            throw std::bad_alloc{};
        }
        if (large) {
            madvise(block, bytes, MADV_HUGEPAGE);
        }
        return block;
    }

    void do_deallocate(void* block, std::size_t /*bytes*/, std::size_t /*alignment*/) override {
        std::free(block);
    }

    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }
};

}  // namespace

std::pmr::memory_resource* large_page_memory() {
    static LargePageMemory memory;
    return &memory;
}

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
