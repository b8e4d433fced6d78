#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace chuhe::os {

using Deadline = std::chrono::steady_clock::time_point;

[[nodiscard]] inline Deadline in(std::chrono::steady_clock::duration time) {
    return std::chrono::steady_clock::now() + time;
}

/// A program to start. No shell ever sees any of this.
struct Launch {
    /// A path, or a name to look for in `directory`, on PATH, in Debian's games folder and in the
    /// current folder. A relative path is tried from `directory` first. ".exe" may be left out.
    std::string program;
    std::vector<std::string> arguments{};
    /// Where it runs. Empty means the current folder.
    std::string directory{};
};

/// The file that `launch` would start, or an empty path. Without a program it is the running one.
[[nodiscard]] std::filesystem::path locate_program(const Launch& launch);

/// Another program, spoken to in lines. Every wait has a deadline, and neither the program nor what
/// it starts outlives this object or this process. For one thread at a time.
class ChildProcess {
public:
    static constexpr std::size_t kLongestLine = std::size_t{1} << 20;

    enum class Status : std::uint8_t { Done, TimedOut, Ended, LineTooLong, Stopped };

    struct Line {
        Status status = Status::Done;
        /// Without its line end. Valid until the next read.
        std::string_view text{};
        bool on_standard_error = false;
    };

    /// Throws InputError if the program cannot be started. A stop request ends any wait.
    explicit ChildProcess(const Launch& launch, std::stop_token stop = {});
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    [[nodiscard]] Status write(std::string_view bytes, Deadline deadline);
    /// The next line from standard output or standard error.
    [[nodiscard]] Line read_line(Deadline deadline);

    /// Gives the program until the deadline to exit, then kills it and all that it started.
    /// Returns how it ended, such as "exit status 1", "signal 11" or "exception 0xc0000005".
    const std::string& end(Deadline deadline);

    [[nodiscard]] int id() const { return id_; }

private:
    struct Output {
        bool is_open = true;
        std::string buffer{};
        /// Where in the buffer the next line starts.
        std::size_t start = 0;

        [[nodiscard]] std::optional<std::string_view> take_line();
        void add(std::string_view bytes);
        /// False if no line is waiting for its end.
        bool end_last_line();
    };

    /// As locate_program(), but throws InputError if the program or its folder is not there.
    [[nodiscard]] static std::filesystem::path require_program(const Launch& launch);

    // Each system has its own form of these, and of the constructor and the destructor.
    struct System;
    /// How many bytes the pipe took. If it is full, this waits a while for room, and gives 0.
    std::size_t write_some(std::string_view bytes, int milliseconds);
    /// Whether any output came, or closed, in that time.
    bool receive(int milliseconds);
    [[nodiscard]] bool has_exited() const;
    [[nodiscard]] std::string kill();

    std::stop_token stop_;
    std::unique_ptr<System> system_;
    /// Standard output, then standard error.
    std::array<Output, 2> outputs_;
    int id_ = 0;
    std::string ending_;
};

}  // namespace chuhe::os
