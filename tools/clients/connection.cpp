#include "tools/clients/connection.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/text.h"

namespace chuhe::clients {
namespace {

using namespace std::chrono_literals;

constexpr double kMegabyte = 1 << 20;

}  // namespace

Connection::Connection(const os::Launch& launch, Watcher watcher)
    : watcher_{std::move(watcher)}, process_{launch, watcher_.stop} {}

Connection::~Connection() {
    if (!failed_ && process_.write("quit\n", os::Deadline{}) == Status::Done) {
        process_.end(os::in(1s));
        try {
            report(Traffic::Sent, "quit");
        } catch (const std::exception&) {
            return;  // A full disk will be reported by the next write that can throw.
        }
    }
}

void Connection::send(std::string_view lines) {
    for (std::size_t start = 0; watcher_.on_traffic && start < lines.size();) {
        const std::size_t end = std::min(lines.find('\n', start), lines.size());
        report(Traffic::Sent, lines.substr(start, end - start));
        start = end + 1;
    }
    sent_ = std::chrono::steady_clock::now();
    bytes_since_sending_ = 0;
    const Status status = process_.write(std::string{lines} + '\n', sent_ + 10s);
    if (status == Status::TimedOut) {
        fail(Fault::Stall, "stopped reading its input");
    }
    check(status);
}

std::optional<std::string_view> Connection::read(os::Deadline deadline) {
    for (;;) {
        const os::ChildProcess::Line line = process_.read_line(deadline);
        check(line.status);
        bytes_since_sending_ += line.text.size() + 1;
        const double megabytes = static_cast<double>(bytes_since_sending_) / kMegabyte;
        const double seconds = seconds_since_sending();
        // Lines that were waiting are read for a moment past the deadline, but not for ever.
        const bool late = line.status == Status::TimedOut || os::in(-200ms) > deadline;
        // A talkative engine has plenty of room, unless it talks instead of answering.
        if (megabytes > 16 + seconds || (late && megabytes > (1 + seconds) / 4)) {
            fail(Fault::Flood, fmt::format("wrote {:.1f} MB without answering", megabytes));
        }
        if (line.status == Status::Done) {
            report(line.on_standard_error ? Traffic::StandardError : Traffic::Received, line.text);
            last_line_ = line.text.substr(0, 200);
            if (!line.on_standard_error && (!late || megabytes < 1.0 / 16)) {
                return line.text;
            }
        }
        if (late) {
            return std::nullopt;
        }
    }
}

std::string_view Connection::require(os::Deadline deadline, std::string_view awaited) {
    const std::optional<std::string_view> line = read(deadline);
    if (!line) {
        fail(Fault::Stall,
             fmt::format("did not answer with {} in {:.1f} s", awaited, seconds_since_sending()));
    }
    return *line;
}

void Connection::await(std::string_view answer, os::Deadline deadline) {
    for (;;) {
        const std::string_view line = require(deadline, answer);
        if (line == answer || split_words(line) == split_words(answer)) {
            return;
        }
    }
}

void Connection::fail(Fault fault, const std::string& message) {
    failed_ = true;
    process_.end(os::Deadline{});
    throw EngineFault{fault, message};
}

void Connection::check(Status status) {
    switch (status) {
        case Status::Done:
        case Status::TimedOut: return;
        case Status::Stopped: throw Interrupted{};
        case Status::LineTooLong: fail(Fault::Flood, "wrote a line of more than 1 MB");
        case Status::Ended:
            fail(Fault::Crash, "ended with " + process_.end(os::in(500ms)) +
                                   (last_line_.empty() ? "" : " after " + in_quotes(last_line_)));
    }
}

void Connection::report(Traffic traffic, std::string_view line) const {
    if (watcher_.on_traffic) {
        watcher_.on_traffic(traffic, line);
    }
}

double Connection::seconds_since_sending() const {
    return std::chrono::duration<double>{std::chrono::steady_clock::now() - sent_}.count();
}

}  // namespace chuhe::clients
