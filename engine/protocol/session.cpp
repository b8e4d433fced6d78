#include "engine/protocol/session.h"

#include <algorithm>
#include <exception>
#include <istream>
#include <new>
#include <utility>

namespace chuhe::protocol {
namespace {

/// How long a search may go on after the end of input, so that `echo go depth 8 | chuhe` gets its
/// answer, and yet a GUI that has died leaves no engine behind.
constexpr std::chrono::milliseconds kGraceAtEnd{500};

/// Past either of these, input is not read until the search ends.
constexpr std::size_t kMostWaitingLines = 1000;
constexpr std::size_t kMostWaitingBytes = 4 * Session::kLongestLine;

/// Reads up to a CR or LF, keeping just enough of an overlong line for it to be known as one.
bool read_line(std::streambuf& input, std::string& line) {
    line.clear();
    for (int byte = input.sbumpc(); byte != std::streambuf::traits_type::eof();
         byte = input.sbumpc()) {
        if (byte == '\n' || byte == '\r') {
            return true;
        }
        if (line.size() <= Session::kLongestLine) {
            line += static_cast<char>(byte);
        }
    }
    return !line.empty();
}

Writer one_at_a_time(Writer writer, std::mutex& mutex) {
    return [writer = std::move(writer), &mutex](std::string_view line) {
        const std::scoped_lock lock{mutex};
        writer(line);
    };
}

MakeProtocol protocol_opened_by(std::string_view command) {
    if (command == "uci" || command == "ucicyclone") {
        return make_uci;
    }
    if (command == "ucci") {
        return make_ucci;
    }
    return command == "xboard" ? make_xboard : nullptr;
}

}  // namespace

Session::Session(Writer output, Writer errors, BookOpener open_books)
    : context_{.say = one_at_a_time(std::move(output), output_mutex_),
               .log = one_at_a_time(std::move(errors), output_mutex_),
               .runner = SearchRunner{open_books, [this] { wake_follower(); }}},
      follower_{[this](const std::stop_token& stop) { follow_searches(stop); }} {}

Session::~Session() {
    follower_.request_stop();
    follower_.join();
    context_.runner.cancel();
}

template <class Action>
void Session::guarded(std::string_view line, Action action) {
    try {
        action();
    } catch (const std::bad_alloc&) {
        protocol_->report_refusal(Words{line.substr(0, 100)}, "out of memory");
    } catch (const std::exception& error) {
        protocol_->report_refusal(Words{line}, error.what());
    }
}

void Session::run(std::istream& input) {
    for (std::string line; read_line(*input.rdbuf(), line);) {
        if (!handle(line)) {
            return;
        }
    }
    settle(kGraceAtEnd);
    handle("quit");
}

bool Session::handle(std::string_view line) {
    const std::scoped_lock lock{mutex_};
    std::string_view command;
    guarded(line, [&] {
        if (line.size() <= kLongestLine && !protocol_opened_by(Words{line}.peek())) {
            line = protocol_->from_command(line);
        }
        command = Words{line}.peek();
        if (!command.empty() || line.size() > kLongestLine) {
            catch_up();
            dispatch(line, command);
        }
    });
    return command != "quit";
}

bool Session::settle(std::chrono::milliseconds patience) {
    std::unique_lock lock{mutex_};
    return caught_up_.wait_for(lock, patience, [this] {
        return !context_.runner.is_busy() || context_.runner.is_endless();
    });
}

void Session::dispatch(std::string_view line, std::string_view command) {
    // A GUI that probes may try one protocol after another on the same process.
    if (const MakeProtocol make = protocol_opened_by(command);
        make != nullptr && make != make_protocol_) {
        end_searches(Priority::Stop);
        context_.runner.cancel();
        protocol_ = make(context_);
        make_protocol_ = make;
    }
    SearchRunner& runner = context_.runner;
    const Priority priority =
        runner.is_busy() ? protocol_->priority_of(command) : Priority::Immediate;
    if (priority == Priority::Stop || priority == Priority::Cancel) {
        end_searches(priority);
        if (command == "stop") {
            // It has had its answer, and UCCI would give an idle `stop` another.
            return;
        }
    }
    if (priority != Priority::Patient && priority != Priority::Pressing) {
        execute(line);
        return;
    }
    waiting_.push_back({std::string{line}, priority});
    waiting_bytes_ += line.size();
    catch_up();
    while (waiting_.size() > kMostWaitingLines || waiting_bytes_ > kMostWaitingBytes) {
        runner.is_endless() ? runner.stop() : runner.wait();
        catch_up();
    }
}

void Session::execute(std::string_view line) {
    if (line.size() > kLongestLine) {
        protocol_->report_refusal(Words{line}, "the line is longer than 1 MB");
    } else {
        guarded(line, [&] { protocol_->execute(Words{line}); });
    }
}

void Session::execute_next() {
    const std::string line = std::move(waiting_.front().line);
    waiting_.pop_front();
    waiting_bytes_ -= line.size();
    execute(line);
}

void Session::catch_up() {
    SearchRunner& runner = context_.runner;
    if (runner.has_ended()) {
        runner.wait();
    }
    const auto presses = [](const Waiting& next) { return next.priority == Priority::Pressing; };
    while (!waiting_.empty()) {
        if (!runner.is_busy() ||
            protocol_->priority_of(Words{waiting_.front().line}.peek()) == Priority::Immediate) {
            execute_next();
        } else if (runner.is_endless() && std::ranges::any_of(waiting_, presses)) {
            runner.stop();
        } else {
            break;
        }
    }
}

void Session::end_searches(Priority how) {
    const auto end_search = [&] {
        how == Priority::Cancel ? context_.runner.cancel() : context_.runner.stop();
    };
    end_search();
    while (!waiting_.empty()) {
        execute_next();
        end_search();
    }
}

void Session::wake_follower() {
    {
        const std::scoped_lock lock{wake_mutex_};
        search_ended_ = true;
    }
    wake_.notify_one();
}

void Session::follow_searches(const std::stop_token& stop) {
    const auto await_search = [&] {
        std::unique_lock lock{wake_mutex_};
        return wake_.wait(lock, stop, [this] { return std::exchange(search_ended_, false); });
    };
    while (await_search() && !stop.stop_requested()) {
        const std::scoped_lock lock{mutex_};
        guarded("", [this] { catch_up(); });
        caught_up_.notify_all();
    }
}

}  // namespace chuhe::protocol
