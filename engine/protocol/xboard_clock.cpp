#include "engine/protocol/xboard_clock.h"

#include <algorithm>
#include <string_view>

#include "engine/protocol/go_command.h"
#include "support/refuse.h"

namespace chuhe::protocol {
namespace {

constexpr std::chrono::seconds kSecond{1};

Milliseconds read_duration(std::string_view text, std::string_view what, Milliseconds unit) {
    if (text.starts_with('-')) {
        refuse("{} must not be negative, as {} is", what, in_quotes(text));
    }
    return read_time(text, what, unit);
}

}  // namespace

void XboardClock::read_level(Words& words) {
    const int moves = read_whole(words.take(), 0, 1'000'000, "the number of moves");
    // The protocol reserves whatever follows the time, as in "25+5", for later periods.
    const std::string_view word = words.take();
    const std::string_view text = word.substr(0, word.find_first_not_of("0123456789.:", 1));
    const std::size_t colon = text.find(':');
    Milliseconds base =
        read_duration(text.substr(0, colon), "the minutes", std::chrono::minutes{1});
    if (colon != std::string_view::npos) {
        base += read_duration(text.substr(colon + 1), "the seconds", kSecond);
    }
    increment_ = read_duration(words.take(), "the increment", kSecond);
    moves_per_period_ = moves;
    base_ = left_ = std::min(base, kLongestTime);
    move_time_.reset();
}

bool XboardClock::read(std::string_view command, Words& words) {
    if (command == "level") {
        read_level(words);
    } else if (command == "st") {
        move_time_ = std::max(read_duration(words.take(), "st", kSecond), Milliseconds{1});
    } else if (command == "sd") {
        depth_ = read_whole(words.take(), 1, kMaxSearchDepth, "sd");
    } else if (command == "time") {
        left_ = read_time(words.take(), "time", Milliseconds{10});
    } else {
        return false;
    }
    return true;
}

void XboardClock::new_game() {
    left_ = base_;
    depth_.reset();
}

Limits XboardClock::limits(std::size_t moves_made) const {
    Limits limits{.depth = depth_, .move_time = move_time_};
    if (!move_time_) {
        limits.clock = TimeLeft{left_, increment_, moves_to_go(moves_made)};
    }
    return limits;
}

void XboardClock::charge(Milliseconds used, std::size_t moves_made) {
    const Milliseconds added =
        increment_ + (moves_to_go(moves_made) == 1 ? base_ : Milliseconds{0});
    left_ = std::clamp(left_ - used + added, Milliseconds{0}, kLongestTime);
}

int XboardClock::moves_to_go(std::size_t moves_made) const {
    return moves_per_period_ == 0
               ? 0
               : moves_per_period_ - (static_cast<int>(moves_made) % moves_per_period_);
}

}  // namespace chuhe::protocol
