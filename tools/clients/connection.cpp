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
            watcher_.report(Traffic::Sent, "quit");
        } catch (const std::exception&) {
            return;  // A full disk will be reported by the next write that can throw.
        }
    }
}

void Connection::send(std::string_view lines) {
    for (std::size_t start = 0; watcher_.on_traffic && start < lines.size();) {
        const std::size_t end = std::min(lines.find('\n', start), lines.size());
        watcher_.report(Traffic::Sent, lines.substr(start, end - start));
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

std::optional<std::string_view> Connection::read(os::Deadline deadline,
                                                 const std::stop_token& give_up) {
    while (!give_up.stop_requested()) {
        const os::Deadline wake =
            give_up.stop_possible() ? std::min(deadline, os::in(20ms)) : deadline;
        const os::ChildProcess::Line line = process_.read_line(wake);
        check(line.status);
        bytes_since_sending_ += line.text.size() + 1;
        const double megabytes = static_cast<double>(bytes_since_sending_) / kMegabyte;
        const double seconds = seconds_since_sending();
        // Lines that were waiting are read for a moment past the deadline, but not for ever.
        const bool late =
            (line.status == Status::TimedOut && wake == deadline) || os::in(-200ms) > deadline;
        // A talkative engine has plenty of room, unless it talks instead of answering.
        if (megabytes > 16 + seconds || (late && megabytes > (1 + seconds) / 4)) {
            fail(Fault::Flood, fmt::format("wrote {:.1f} MB without answering", megabytes));
        }
        if (line.status == Status::Done) {
            watcher_.report(line.on_standard_error ? Traffic::StandardError : Traffic::Received,
                            line.text);
            remember(line.text);
            if (!line.on_standard_error && (!late || megabytes < 1.0 / 16)) {
                return line.text;
            }
        }
        if (late) {
            break;
        }
    }
    return std::nullopt;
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
    while (split_words(require(deadline, answer)) != split_words(answer)) {
    }
}

std::deque<std::string> Connection::take_remarks(os::Deadline deadline) {
    // The two streams keep no order between them, so standard error may still hold lines.
    while (read(deadline)) {
    }
    return std::exchange(remarks_, {});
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
        case Status::Ended: break;
    }
    constexpr std::size_t kLastWords = 5;
    std::string message = "ended with " + process_.end(os::in(500ms));
    const std::size_t first = remarks_.size() - std::min(remarks_.size(), kLastWords);
    for (std::size_t line = first; line < remarks_.size(); ++line) {
        message += (line == first ? " after " : ", ") + in_quotes(remarks_[line]);
    }
    fail(Fault::Crash, message);
}

void Connection::remember(std::string_view line) {
    constexpr std::size_t kMostLines = 100;
    constexpr std::size_t kLongestLine = 500;
    for (const std::string_view free_text : {"info string ", "info message "}) {
        line.remove_prefix(line.starts_with(free_text) ? free_text.size() : 0);
    }
    if (!line.empty() && !line.starts_with("info ")) {
        remarks_.emplace_back(line.substr(0, kLongestLine));
    }
    if (remarks_.size() > kMostLines) {
        remarks_.pop_front();
    }
}

double Connection::seconds_since_sending() const {
    return std::chrono::duration<double>{std::chrono::steady_clock::now() - sent_}.count();
}

}  // namespace chuhe::clients
