#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace chuhe::jobs {

/// One of several shares of a job whose items are numbered from 0. The default is the whole job.
struct Shard {
    /// From 1 to `count`.
    int number = 1;
    int count = 1;
    /// Whether a scheduler chose it. All its tasks then have the same command line.
    bool automatic = false;

    /// Reads "K/N", or "auto" for the task's place in an MPI or Slurm job. Throws InputError.
    [[nodiscard]] static Shard parse(std::string_view text);

    [[nodiscard]] bool owns(std::uint64_t item) const {
        return item % static_cast<std::uint64_t>(count) == static_cast<std::uint64_t>(number - 1);
    }
    /// "K/N".
    [[nodiscard]] std::string text() const;
    /// The folder for this shard's work: `out`, or for an automatic one `out`/shard-K-of-N.
    [[nodiscard]] std::filesystem::path folder(const std::filesystem::path& out) const;
    /// `path`, or for an automatic shard the same with ".shard-K-of-N" before the extension.
    [[nodiscard]] std::filesystem::path file(std::filesystem::path path) const;
};

}  // namespace chuhe::jobs
