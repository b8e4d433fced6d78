#pragma once

#include <array>
#include <filesystem>
#include <istream>
#include <streambuf>

#include "tools/os/descriptor.h"

namespace chuhe::cli {

/// A pipe or a terminal, read so that an interruption ends the wait for it. The stream then fails.
class StoppableInput : private std::streambuf {
public:
    /// An empty `path` is standard input. Throws InputError if it cannot be opened.
    explicit StoppableInput(const std::filesystem::path& path);

    [[nodiscard]] std::istream& stream() { return stream_; }

private:
    int_type underflow() override;

    os::Descriptor file_;
    std::array<char, std::size_t{1} << 16> buffer_{};
    std::istream stream_{this};
};

}  // namespace chuhe::cli
