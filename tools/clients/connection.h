#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "tools/clients/player.h"
#include "tools/os/child_process.h"

namespace chuhe::clients {

enum class Traffic : std::uint8_t { Sent, Received, StandardError };

/// Who looks on while an engine runs.
struct Watcher {
    std::stop_token stop{};
    /// Called with each line.
    std::function<void(Traffic, std::string_view)> on_traffic{};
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
    /// The next line of standard output, valid until the next read; or nothing by the deadline.
    [[nodiscard]] std::optional<std::string_view> read(os::Deadline deadline);
    /// As read(), but silence is a stall. `awaited` names the answer for the message.
    [[nodiscard]] std::string_view require(os::Deadline deadline, std::string_view awaited);
    /// Skips lines up to the one that holds just the words of `answer`.
    void await(std::string_view answer, os::Deadline deadline);

    /// Kills the engine and throws the fault.
    [[noreturn]] void fail(Fault fault, const std::string& message);

private:
    using Status = os::ChildProcess::Status;

    void check(Status status);
    void report(Traffic traffic, std::string_view line) const;
    [[nodiscard]] double seconds_since_sending() const;

    Watcher watcher_;
    os::ChildProcess process_;
    bool failed_ = false;
    std::chrono::steady_clock::time_point sent_ = std::chrono::steady_clock::now();
    std::size_t bytes_since_sending_ = 0;
    /// An engine's last words often say why it died.
    std::string last_line_;
};

}  // namespace chuhe::clients
