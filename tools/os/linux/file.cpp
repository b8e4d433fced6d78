#include "tools/os/file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "support/error.h"
#include "support/text.h"

namespace chuhe::os {
namespace {

std::optional<FileId> id_in(const struct stat& status) {
    return S_ISREG(status.st_mode) ? std::optional{FileId{status.st_dev, status.st_ino}}
                                   : std::nullopt;
}

/// /dev/stdout and /dev/fd/1 both lead through /proc/self/fd/1.
std::optional<int> descriptor_named(const std::filesystem::path& path) {
    for (const std::filesystem::path& link : chain_of_links(path)) {
        if (std::error_code ignored; equivalent(link.parent_path(), "/proc/self/fd", ignored)) {
            return parse_integer<int>(link.filename().string());
        }
    }
    return std::nullopt;
}

Descriptor copy_of(int descriptor) {
    return Descriptor{fcntl(descriptor, F_DUPFD_CLOEXEC, 0)};
}

}  // namespace

Pipe Pipe::open() {
    // A game takes eight descriptors, and the usual soft limit is 1,024.
    if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw InputError{"cannot open a pipe: " + last_error()};
    }
    return {Descriptor{ends[0]}, Descriptor{ends[1]}};
}

std::optional<FileId> id_of(const std::filesystem::path& path) {
    struct stat status{};
    return stat(path.c_str(), &status) == 0 ? id_in(status) : std::nullopt;
}

std::optional<FileId> id_of(Stream stream) {
    struct stat status{};
    return fstat(static_cast<int>(stream), &status) == 0 ? id_in(status) : std::nullopt;
}

bool is_stream(const std::filesystem::path& path) {
    struct stat status{};
    return (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) ||
           descriptor_named(path).has_value();
}

Descriptor open_file(const std::filesystem::path& path, Access access) {
    const int flags = (access == Access::Read ? O_RDONLY | O_NONBLOCK : O_WRONLY | O_CREAT) |
                      (access == Access::Append ? O_APPEND : 0) |
                      (access == Access::Create ? O_EXCL | O_APPEND : 0);
    return Descriptor{open(path.c_str(), flags | O_CLOEXEC, 0666)};
}

Descriptor open_stream(const std::filesystem::path& path) {
    // Opened anew, a file that the shell gave us would have a second position to write at.
    const std::optional<int> own = descriptor_named(path);
    return own ? copy_of(*own) : open_file(path, Access::Append);
}

Descriptor duplicate(Stream stream) {
    return copy_of(static_cast<int>(stream));
}

std::int64_t time_of_change(const std::filesystem::path& path) {
    std::error_code ignored;
    return last_write_time(path, ignored).time_since_epoch().count();
}

bool is_writable(const std::filesystem::path& path) {
    return access(path.c_str(), W_OK) == 0;
}

bool wait_for_input(const Descriptor& file, std::chrono::milliseconds time) {
    pollfd request{.fd = file.number(), .events = POLLIN, .revents = 0};
    return poll(&request, 1, static_cast<int>(time.count())) > 0;
}

bool cut_to(const Descriptor& file, std::int64_t size) {
    return ftruncate(file.number(), size) == 0;
}

bool sync_to_disk(int descriptor) {
    return fdatasync(descriptor) == 0;
}

void sync_folder(const std::filesystem::path& folder) {
    if (const Descriptor names = open_file(folder / ".", Access::Read); names.is_open()) {
        fsync(names.number());
    }
}

bool sync_one_of_many(int /*descriptor*/) {
    return true;
}

bool sync_many(const std::filesystem::path& folder) {
    if (const Descriptor names = open_file(folder / ".", Access::Read); names.is_open()) {
        return syncfs(names.number()) == 0;
    }
    // A folder that may be written but not read cannot be opened, so every disk is synced.
    ::sync();
    return true;
}

bool move_over(const std::filesystem::path& from, const std::filesystem::path& to) {
    return std::rename(from.c_str(), to.c_str()) == 0;
}

void remove_file(const std::filesystem::path& path) {
    unlink(path.c_str());
}

void copy_permissions(const std::filesystem::path& from, const std::filesystem::path& to) {
    if (struct stat status{}; stat(from.c_str(), &status) == 0) {
        chmod(to.c_str(), status.st_mode & ALLPERMS);
    }
}

bool claim(const Descriptor& file) {
    return flock(file.number(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

}  // namespace chuhe::os
