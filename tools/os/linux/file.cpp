#include "tools/os/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace chuhe::os {

Descriptor open_file(const std::filesystem::path& path, Access access) {
    const int flags = (access == Access::Read ? O_RDONLY : O_WRONLY | O_CREAT) |
                      (access == Access::Append ? O_APPEND : 0);
    return Descriptor{open(path.c_str(), flags | O_CLOEXEC, 0666)};
}

std::FILE* create_stream(const std::filesystem::path& path) {
    return std::fopen(path.c_str(), "wbe");
}

bool is_writable(const std::filesystem::path& path) {
    return access(path.c_str(), W_OK) == 0;
}

std::int64_t read_at(const Descriptor& file, std::span<char> bytes, std::int64_t offset) {
    return pread(file.number(), bytes.data(), bytes.size(), offset);
}

std::int64_t write_at(const Descriptor& file, std::string_view bytes, std::int64_t offset) {
    return pwrite(file.number(), bytes.data(), bytes.size(), offset);
}

std::int64_t write_some(const Descriptor& file, std::string_view bytes) {
    return write(file.number(), bytes.data(), bytes.size());
}

std::int64_t size_of(const Descriptor& file) {
    return lseek(file.number(), 0, SEEK_END);
}

bool cut_to(const Descriptor& file, std::int64_t size) {
    return ftruncate(file.number(), size) == 0;
}

bool sync_to_disk(int descriptor) {
    return fdatasync(descriptor) == 0;
}

bool claim(const Descriptor& file) {
    return flock(file.number(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

}  // namespace chuhe::os
