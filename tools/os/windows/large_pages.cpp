#include "tools/os/large_pages.h"

namespace chuhe::os {

// Large pages take a privilege that a user does not normally have.
std::pmr::memory_resource* large_page_memory() {
    return std::pmr::new_delete_resource();
}

}  // namespace chuhe::os
