#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <iosfwd>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

#include "engine/protocol/protocol.h"

namespace chuhe::protocol {

/// One conversation with a GUI. It speaks UCI until `ucci` or `xboard` asks for another protocol.
///
/// Commands run one at a time under a lock: on the caller's thread, or, if they had to wait for a
/// search, on a thread of the session's own. No input makes a call throw.
class Session {
public:
    static constexpr std::size_t kLongestLine = std::size_t{1} << 20;

    /// `output` and `errors` are called from several threads, but never from two at once.
    Session(Writer output, Writer errors, BookOpener open_books = nullptr);

    ~Session();

    /// Handles lines until `quit` or the end of `input`.
    void run(std::istream& input);

    /// Handles one line, and returns false if it was `quit`.
    bool handle(std::string_view line);
    /// Waits until no search that ends by itself is running. Returns false if time ran out first.
    bool settle(std::chrono::milliseconds patience);

private:
    struct Waiting {
        std::string line;
        Priority priority;
    };

    void dispatch(std::string_view line, std::string_view command);
    void execute(std::string_view line);
    void execute_next();
    /// Delivers a finished search's answer, and runs the commands that need wait no longer.
    void catch_up();
    /// Ends the search in hand, and those that waiting commands start.
    void end_searches(Priority how);
    /// Runs `action`, and turns what it throws into a refusal of `line`.
    template <class Action>
    void guarded(std::string_view line, Action action);
    void wake_follower();
    void follow_searches(const std::stop_token& stop);

    std::mutex output_mutex_;

    // The search's thread may take only this lock: others wait for that thread while they hold the
    // main one.
    std::mutex wake_mutex_;
    std::condition_variable_any wake_;
    bool search_ended_ = false;

    std::mutex mutex_;
    std::condition_variable caught_up_;
    Context context_;
    MakeProtocol make_protocol_ = make_uci;
    std::unique_ptr<Protocol> protocol_ = make_protocol_(context_);
    std::deque<Waiting> waiting_;
    std::size_t waiting_bytes_ = 0;

    std::jthread follower_;
};

}  // namespace chuhe::protocol
