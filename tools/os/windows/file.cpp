#include "tools/os/file.h"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <algorithm>
#include <bit>
#include <cerrno>

namespace chuhe::os {
namespace {

unsigned portion_of(std::size_t size) {
    return static_cast<unsigned>(std::min(size, std::size_t{1} << 30));
}

bool seek(const Descriptor& file, std::int64_t offset) {
    return _lseeki64(file.number(), offset, SEEK_SET) >= 0;
}

}  // namespace

Descriptor open_file(const std::filesystem::path& path, Access access) {
    const int flags = (access == Access::Read ? _O_RDONLY : _O_WRONLY | _O_CREAT) |
                      (access == Access::Append ? _O_APPEND : 0);
    return Descriptor{_wopen(path.c_str(), flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE)};
}

std::FILE* create_stream(const std::filesystem::path& path) {
    return _wfopen(path.c_str(), L"wb");
}

bool is_writable(const std::filesystem::path& path) {
    return _waccess(path.c_str(), W_OK) == 0;
}

std::int64_t read_at(const Descriptor& file, std::span<char> bytes, std::int64_t offset) {
    return seek(file, offset) ? _read(file.number(), bytes.data(), portion_of(bytes.size())) : -1;
}

std::int64_t write_at(const Descriptor& file, std::string_view bytes, std::int64_t offset) {
    return seek(file, offset) ? write_some(file, bytes) : -1;
}

std::int64_t write_some(const Descriptor& file, std::string_view bytes) {
    return _write(file.number(), bytes.data(), portion_of(bytes.size()));
}

std::int64_t size_of(const Descriptor& file) {
    return _lseeki64(file.number(), 0, SEEK_END);
}

bool cut_to(const Descriptor& file, std::int64_t size) {
    return _chsize_s(file.number(), size) == 0;
}

bool sync_to_disk(int descriptor) {
    return _commit(descriptor) == 0;
}

bool claim(const Descriptor& file) {
    // A lock bars readers too, so it is on a byte far past the end of any file.
    constexpr DWORD kHighOffset = 1U << 30;
    return LockFile(std::bit_cast<HANDLE>(_get_osfhandle(file.number())), 0, kHighOffset, 1, 0) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

}  // namespace chuhe::os
