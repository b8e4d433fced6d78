#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace chuhe::jobs {

/// A file that takes the place of the one at its path only when it is complete, so that a failed
/// write never leaves half a file there. A device or pipe, such as /dev/stdout, is written
/// directly. Every failure throws InputError with the path and the cause.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    /// Discards what was written, unless it was committed.
    ~OutputFile();

    void write(std::string_view bytes);
    /// Call once, after the last write.
    void commit();

private:
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    /// Empty when writing directly.
    std::filesystem::path draft_;
    std::FILE* file_ = nullptr;
};

/// Replaces the file at `path` with `bytes`, as OutputFile does.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace chuhe::jobs
