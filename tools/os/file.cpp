// What is the same on every system.
#include "tools/os/file.h"

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace chuhe::os {

void Descriptor::close() {
    if (is_open()) {
        ::close(std::exchange(number_, -1));
    }
}

std::string last_error() {
    return std::generic_category().message(errno);
}

std::vector<std::filesystem::path> chain_of_links(const std::filesystem::path& path) {
    // Linux takes a longer chain for a loop.
    constexpr std::size_t kMostLinks = 40;
    std::vector<std::filesystem::path> chain{path};
    while (chain.size() <= kMostLinks) {
        std::error_code is_no_link;
        const std::filesystem::path target = read_symlink(chain.back(), is_no_link);
        if (is_no_link) {
            break;
        }
        chain.push_back(chain.back().parent_path() / target);
    }
    return chain;
}

}  // namespace chuhe::os
