// What is the same on every system.
#include "tools/os/file.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace chuhe::os {
namespace {

/// Windows counts the bytes of one call in 32 bits.
unsigned portion_of(std::size_t size) {
    return static_cast<unsigned>(std::min(size, std::size_t{1} << 30));
}

}  // namespace

void Descriptor::close() {
    if (is_open()) {
        ::close(std::exchange(number_, -1));
    }
}

std::string last_error() {
    return std::generic_category().message(errno);
}

std::int64_t read_some(const Descriptor& file, std::span<char> bytes) {
    return read(file.number(), bytes.data(), portion_of(bytes.size()));
}

std::int64_t read_at(const Descriptor& file, std::span<char> bytes, std::int64_t offset) {
    return lseek64(file.number(), offset, SEEK_SET) >= 0 ? read_some(file, bytes) : -1;
}

std::int64_t write_some(const Descriptor& file, std::string_view bytes) {
    return write(file.number(), bytes.data(), portion_of(bytes.size()));
}

std::int64_t write_at(const Descriptor& file, std::string_view bytes, std::int64_t offset) {
    return lseek64(file.number(), offset, SEEK_SET) >= 0 ? write_some(file, bytes) : -1;
}

std::int64_t size_of(const Descriptor& file) {
    return lseek64(file.number(), 0, SEEK_END);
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
