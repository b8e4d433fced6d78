#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <sstream>

#include "engine/protocol/session.h"
#include "records/books/open.h"
#include "tests/engine/protocol/conversation.h"

namespace chuhe::test {

/// A conversation with a session in this process.
class LocalSession final : public Conversation {
public:
    void send(std::string_view lines) override {
        std::istringstream stream{std::string{lines}};
        for (std::string line; std::getline(stream, line);) {
            session_.handle(line);
        }
    }

    /// Sends `lines`, and returns all that has been said and not yet heard.
    Lines said_to(std::string_view lines) {
        send(lines);
        const std::scoped_lock lock{mutex_};
        Lines heard{unheard_.begin(), unheard_.end()};
        unheard_.clear();
        return heard;
    }

    /// Gives the session its whole input, and returns its whole output.
    Lines run(const std::string& input) {
        std::istringstream stream{input};
        session_.run(stream);
        return said_to("");
    }

private:
    std::optional<std::string> receive() override {
        std::unique_lock lock{mutex_};
        if (!spoken_.wait_for(lock, kPatience, [this] { return !unheard_.empty(); })) {
            return std::nullopt;
        }
        std::string line = std::move(unheard_.front());
        unheard_.pop_front();
        return line;
    }

    protocol::Writer writer() {
        return [this](std::string_view line) {
            const std::scoped_lock lock{mutex_};
            unheard_.emplace_back(line);
            spoken_.notify_one();
        };
    }

    std::mutex mutex_;
    std::condition_variable spoken_;
    std::deque<std::string> unheard_;
    protocol::Session session_{writer(), writer(), open_books};
};

/// Red mates with b7b9, and also wins at once with any quiet move, by stalemate.
inline const std::string kRedWinsInOne = "3k5/R8/1R7/9/9/9/9/9/9/4K4 w";
/// Black has no move.
inline const std::string kBlackStalemated = "3k5/R8/9/9/9/9/9/9/9/4K4 b";
/// Red's only move is e0e1.
inline const std::string kOnlyMove = "4kab2/4a4/4b4/9/PR7/9/3N4P/9/9/2B1K1r2 w";

}  // namespace chuhe::test
