#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>

#include "support/error.h"
#include "tools/os/child_process.h"

namespace chuhe::clients {

/// The ways in which an engine loses a game other than over the board.
enum class Fault : std::uint8_t { IllegalMove, TimeForfeit, Stall, Crash, Flood };

inline constexpr std::array<std::string_view, 5> kFaultNames{"illegal move", "time forfeit",
                                                             "stall", "crash", "output flood"};

[[nodiscard]] constexpr std::string_view name_of(Fault fault) {
    return kFaultNames.at(static_cast<std::size_t>(fault));
}

/// An engine misbehaved, and its process is of no more use. The message goes on from the engine's
/// name: "ended with signal 11".
class EngineFault : public InputError {
public:
    EngineFault(Fault fault, const std::string& message) : InputError{message}, fault_{fault} {}
    [[nodiscard]] Fault fault() const { return fault_; }

private:
    Fault fault_;
};

/// A stop was requested, so the work in hand is given up.
class Interrupted : public std::runtime_error {
public:
    Interrupted() : std::runtime_error{"interrupted"} {}
};

/// The kinds of line, each with its mark in a log. A note is our own.
enum class Traffic : char { Sent = '>', Received = '<', StandardError = '!', Note = '#' };

/// Who looks on while an engine runs.
struct Watcher {
    using Listener = std::function<void(std::string_view label, Traffic, std::string_view line)>;

    std::stop_token stop{};
    /// May be empty.
    Listener on_traffic{};
    /// Tells the engines of a log apart.
    std::string label{};

    void report(Traffic traffic, std::string_view line) const {
        if (on_traffic) {
            on_traffic(label, traffic, line);
        }
    }
    /// The same with a longer label.
    [[nodiscard]] Watcher of(const std::string& name) const {
        return {stop, on_traffic, label.empty() ? name : label + ' ' + name};
    }
};

/// The lines to and from an engine's process. Whatever goes wrong with it becomes an EngineFault,
/// and a stop request becomes Interrupted.
class Connection {
public:
    /// Throws InputError if the program cannot be started.
    Connection(const os::Launch& launch, Watcher watcher);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    /// Asks a sound engine to quit, and kills any that does not.
    ~Connection();

    /// One line or several, without the last line end.
    void send(std::string_view lines);
    /// The next line of standard output, valid until the next read; or nothing by the deadline,
    /// or once `give_up` is requested.
    [[nodiscard]] std::optional<std::string_view> read(os::Deadline deadline,
                                                       const std::stop_token& give_up = {});
    /// As read(), but silence is a stall. `awaited` names the answer for the message.
    [[nodiscard]] std::string_view require(os::Deadline deadline, std::string_view awaited);
    /// Skips lines up to the one that holds just the words of `answer`.
    void await(std::string_view answer, os::Deadline deadline);
    /// The lines of both streams since the last call, but for a search's figures. It first reads
    /// whatever comes by the deadline.
    [[nodiscard]] std::deque<std::string> take_remarks(os::Deadline deadline);

    /// Kills the engine and throws the fault.
    [[noreturn]] void fail(Fault fault, const std::string& message);

private:
    using Status = os::ChildProcess::Status;

    void check(Status status);
    void remember(std::string_view line);
    [[nodiscard]] double seconds_since_sending() const;

    Watcher watcher_;
    os::ChildProcess process_;
    bool failed_ = false;
    std::chrono::steady_clock::time_point sent_ = std::chrono::steady_clock::now();
    std::size_t bytes_since_sending_ = 0;
    /// An engine's last words often say why it refused an option, or why it died.
    std::deque<std::string> remarks_;
};

}  // namespace chuhe::clients
