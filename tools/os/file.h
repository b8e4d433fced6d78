// The calls on files that differ between systems. Each sets `errno` when it fails.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string_view>

#include "tools/os/descriptor.h"

namespace chuhe::os {

/// Write and Append make the file if need be, and keep what it holds.
enum class Access : std::uint8_t { Read, Write, Append };

/// Not open after a failure. A program that this one starts does not inherit it.
[[nodiscard]] Descriptor open_file(const std::filesystem::path& path, Access access);
/// As open_file(), for a buffered stream that empties the file. Null after a failure.
[[nodiscard]] std::FILE* create_stream(const std::filesystem::path& path);
[[nodiscard]] bool is_writable(const std::filesystem::path& path);

/// These give the number of bytes, or -1.
[[nodiscard]] std::int64_t read_at(const Descriptor& file, std::span<char> bytes,
                                   std::int64_t offset);
[[nodiscard]] std::int64_t write_at(const Descriptor& file, std::string_view bytes,
                                    std::int64_t offset);
[[nodiscard]] std::int64_t write_some(const Descriptor& file, std::string_view bytes);
[[nodiscard]] std::int64_t size_of(const Descriptor& file);

[[nodiscard]] bool cut_to(const Descriptor& file, std::int64_t size);
/// Returns when what was written would survive a power cut.
[[nodiscard]] bool sync_to_disk(int descriptor);

/// Locks the file until it is closed. False only if another holds the lock: some cluster file
/// systems have no locks at all, which is no reason to refuse them.
[[nodiscard]] bool claim(const Descriptor& file);

}  // namespace chuhe::os
