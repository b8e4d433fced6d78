// The calls on files that differ between systems. Each sets `errno` when it fails.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "tools/os/descriptor.h"
#include "tools/os/terminal.h"

namespace chuhe::os {

/// Write and Append make the file if need be, and keep what it holds. Create fails with EEXIST if
/// the name is taken. Read does not wait for a pipe to get a writer; wait_for_input() does.
enum class Access : std::uint8_t { Read, Write, Append, Create };

/// The same for every name of one file.
struct FileId {
    std::uint64_t device = 0;
    std::uint64_t number = 0;

    friend bool operator==(FileId, FileId) = default;
};

/// Only a regular file has one.
[[nodiscard]] std::optional<FileId> id_of(const std::filesystem::path& path);
[[nodiscard]] std::optional<FileId> id_of(Stream stream);

/// `path`, and then where each symbolic link leads. The last need not exist.
[[nodiscard]] std::vector<std::filesystem::path> chain_of_links(const std::filesystem::path& path);
[[nodiscard]] inline std::filesystem::path follow_links(const std::filesystem::path& path) {
    return chain_of_links(path).back();
}

/// Whether it names something that is not ours to replace: anything but a regular file, and also a
/// descriptor of this process, such as /dev/stdout, wherever that leads.
[[nodiscard]] bool is_stream(const std::filesystem::path& path);

/// These are not open after a failure. A program that this one starts does not inherit them.
[[nodiscard]] Descriptor open_file(const std::filesystem::path& path, Access access);
/// For writing, from where the stream stands.
[[nodiscard]] Descriptor open_stream(const std::filesystem::path& path);
[[nodiscard]] Descriptor duplicate(Stream stream);

/// In the system's finest unit. MinGW's last_write_time() has only seconds.
[[nodiscard]] std::int64_t time_of_change(const std::filesystem::path& path);
[[nodiscard]] bool is_writable(const std::filesystem::path& path);

/// False if a read would still have to wait after that time. On Windows it is always true, and an
/// interruption makes the read fail instead.
[[nodiscard]] bool wait_for_input(const Descriptor& file, std::chrono::milliseconds time);

/// These give the number of bytes, or -1.
[[nodiscard]] std::int64_t read_some(const Descriptor& file, std::span<char> bytes);
[[nodiscard]] std::int64_t read_at(const Descriptor& file, std::span<char> bytes,
                                   std::int64_t offset);
[[nodiscard]] std::int64_t write_at(const Descriptor& file, std::string_view bytes,
                                    std::int64_t offset);
[[nodiscard]] std::int64_t write_some(const Descriptor& file, std::string_view bytes);
[[nodiscard]] std::int64_t size_of(const Descriptor& file);

[[nodiscard]] bool cut_to(const Descriptor& file, std::int64_t size);
/// Returns when what was written would survive a power cut.
[[nodiscard]] bool sync_to_disk(int descriptor);
/// The same for the names in a folder, if its file system can. Empty means the current folder.
void sync_folder(const std::filesystem::path& folder);
/// To sync many new files, call sync_one_of_many() on each, and then sync_many() on their folder.
/// Linux waits for the disk just once, in sync_many(). Windows has to wait for each file.
[[nodiscard]] bool sync_one_of_many(int descriptor);
[[nodiscard]] bool sync_many(const std::filesystem::path& folder);

/// In one step, so that `to` is at every moment either the older file or the new one.
[[nodiscard]] bool move_over(const std::filesystem::path& from, const std::filesystem::path& to);
/// A failure is passed over.
void remove_file(const std::filesystem::path& path);
/// Gives `to` the same readers and writers, if `from` exists and the file system has such rights.
void copy_permissions(const std::filesystem::path& from, const std::filesystem::path& to);

/// Locks the file until it is closed. False only if another holds the lock: some cluster file
/// systems have no locks at all, which is no reason to refuse them.
[[nodiscard]] bool claim(const Descriptor& file);

}  // namespace chuhe::os
