#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "tools/os/descriptor.h"

namespace chuhe::jobs {

/// A file that others may read while it is written, such as a log. It only ever holds whole pieces:
/// each write is in it at once, and one that fails is taken back. An older file stays as it was
/// until the first piece is safe. Every failure throws InputError with the path and the cause.
class GrowingFile {
public:
    enum class Mode : std::uint8_t { Replace, Append };

    GrowingFile(std::filesystem::path path, Mode mode);

    void write(std::string_view piece);

private:
    void open_at_end();
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    os::Descriptor file_;
    bool holds_old_content_ = false;
};

}  // namespace chuhe::jobs
