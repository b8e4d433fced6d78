#include "tools/os/large_pages.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>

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

}  // namespace chuhe::os
