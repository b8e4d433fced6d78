#include "tools/os/file.h"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <bit>
#include <cerrno>
#include <system_error>

namespace chuhe::os {
namespace {

HANDLE handle_of(int descriptor) {
    return std::bit_cast<HANDLE>(_get_osfhandle(descriptor));
}

std::optional<FileId> id_behind(int descriptor) {
    BY_HANDLE_FILE_INFORMATION file{};
    if (descriptor < 0 || GetFileType(handle_of(descriptor)) != FILE_TYPE_DISK ||
        !GetFileInformationByHandle(handle_of(descriptor), &file)) {
        return std::nullopt;
    }
    return FileId{file.dwVolumeSerialNumber,
                  (std::uint64_t{file.nFileIndexHigh} << 32) | file.nFileIndexLow};
}

/// A file that is open cannot be moved, replaced or removed, and a virus scanner opens each new one
/// for a moment. So `change` is tried for a second.
bool patiently(const auto& change) {
    for (int tries = 1; !change(); ++tries, Sleep(50)) {
        const DWORD cause = GetLastError();
        errno = cause == ERROR_SHARING_VIOLATION ? EBUSY
                : cause == ERROR_ACCESS_DENIED   ? EACCES
                                                 : EIO;
        if (errno == EIO || tries == 20) {
            return false;
        }
    }
    return true;
}

}  // namespace

std::optional<FileId> id_of(const std::filesystem::path& path) {
    return is_stream(path) ? std::nullopt : id_behind(open_file(path, Access::Read).number());
}

std::optional<FileId> id_of(Stream stream) {
    return id_behind(static_cast<int>(stream));
}

bool is_stream(const std::filesystem::path& path) {
    // The full name of a device or a pipe, such as NUL, starts with this.
    std::error_code ignored;
    return absolute(path, ignored).native().starts_with(LR"(\\.\)") || is_other(path, ignored) ||
           is_directory(path, ignored);
}

Descriptor open_file(const std::filesystem::path& path, Access access) {
    const int flags = (access == Access::Read ? _O_RDONLY : _O_WRONLY | _O_CREAT) |
                      (access == Access::Append ? _O_APPEND : 0) |
                      (access == Access::Create ? _O_EXCL | _O_APPEND : 0);
    return Descriptor{_wopen(path.c_str(), flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE)};
}

Descriptor open_stream(const std::filesystem::path& path) {
    return Descriptor{_wopen(path.c_str(), _O_WRONLY | _O_BINARY | _O_NOINHERIT)};
}

Descriptor duplicate(Stream stream) {
    return Descriptor{_dup(static_cast<int>(stream))};
}

std::int64_t time_of_change(const std::filesystem::path& path) {
    WIN32_FILE_ATTRIBUTE_DATA file{};
    GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &file);
    return std::bit_cast<std::int64_t>(file.ftLastWriteTime);
}

bool is_writable(const std::filesystem::path& path) {
    return _waccess(path.c_str(), W_OK) == 0;
}

bool wait_for_input(const Descriptor& /*file*/, std::chrono::milliseconds /*time*/) {
    return true;
}

bool cut_to(const Descriptor& file, std::int64_t size) {
    return _chsize_s(file.number(), size) == 0;
}

bool sync_to_disk(int descriptor) {
    return _commit(descriptor) == 0;
}

// Windows has no such call. NTFS keeps the names in its journal, and move_over() waits for that.
void sync_folder(const std::filesystem::path& /*folder*/) {}

bool sync_one_of_many(int descriptor) {
    return sync_to_disk(descriptor);
}

bool sync_many(const std::filesystem::path& /*folder*/) {
    return true;
}

bool move_over(const std::filesystem::path& from, const std::filesystem::path& to) {
    return patiently([&] {
        return MoveFileExW(from.c_str(), to.c_str(),
                           MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
    });
}

void remove_file(const std::filesystem::path& path) {
    patiently([&] { return DeleteFileW(path.c_str()); });
}

void copy_permissions(const std::filesystem::path& from, const std::filesystem::path& to) {
    // The list of who may do what has at most 64 KB.
    std::vector<char> rights(1 << 17);
    if (DWORD size = 0;
        GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, rights.data(), 1 << 17, &size)) {
        SetFileSecurityW(to.c_str(), DACL_SECURITY_INFORMATION, rights.data());
    }
}

bool claim(const Descriptor& file) {
    // A lock bars readers too, so it is on a byte far past the end of any file.
    constexpr DWORD kHighOffset = 1U << 30;
    return LockFile(handle_of(file.number()), 0, kHighOffset, 1, 0) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

}  // namespace chuhe::os
