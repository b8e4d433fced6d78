#include "tools/match/pace.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/refuse.h"
#include "tools/clients/key_values.h"

namespace chuhe::match {

TimeControl TimeControl::parse(std::string_view text) {
    TimeControl control;
    std::string_view rest = text;
    naming_errors(in_quotes(text) + " is no time control like 10+0.1, 1:30 or 40/60", [&] {
        if (const std::size_t slash = rest.find('/'); slash != std::string_view::npos) {
            control.moves = read_whole(rest.substr(0, slash), 1, 10'000);
            rest.remove_prefix(slash + 1);
        }
        if (const std::size_t plus = rest.find('+'); plus != std::string_view::npos) {
            control.increment = clients::read_seconds(rest.substr(plus + 1), true);
            rest = rest.substr(0, plus);
        }
        if (const std::size_t colon = rest.find(':'); colon != std::string_view::npos) {
            control.base = std::chrono::minutes{read_whole(rest.substr(0, colon), 0, 10'000)};
            rest.remove_prefix(colon + 1);
        }
        control.base += clients::read_seconds(rest, control.base.count() > 0);
    });
    return control;
}

std::string TimeControl::text() const {
    return (moves > 0 ? std::to_string(moves) + '/' : "") + clients::seconds_text(base) +
           (increment.count() > 0 ? '+' + clients::seconds_text(increment) : "");
}

std::string Pace::text() const {
    const std::string words = (control ? " tc=" + control->text() : "") +
                              (move_time ? " st=" + clients::seconds_text(*move_time) : "") +
                              (nodes ? " nodes=" + std::to_string(*nodes) : "") +
                              (depth ? " depth=" + std::to_string(*depth) : "");
    return words.substr(words.empty() ? 0 : 1);
}

Clock::Clock(const Pace& pace, std::optional<Milliseconds> margin)
    : pace_{pace},
      margin_{margin.value_or(Milliseconds{pace.control ? 100 : 1000})},
      remaining_{pace.control.value_or(TimeControl{}).base} {}

std::optional<TimeLeft> Clock::time_left() const {
    if (!pace_.control) {
        return std::nullopt;
    }
    const int session = pace_.control->moves;
    // Some engines take a clock at zero for no clock at all.
    return TimeLeft{
        .remaining = std::max(std::chrono::floor<Milliseconds>(remaining_), Milliseconds{1}),
        .increment = pace_.control->increment,
        .moves_to_go = session > 0 ? session - (moves_made_ % session) : 0};
}

std::optional<clients::Microseconds> Clock::allowed() const {
    if (!pace_.control && !pace_.move_time) {
        return std::nullopt;
    }
    return (pace_.control ? remaining_ : *pace_.move_time) + margin_;
}

void Clock::charge(clients::Microseconds time) {
    if (const std::optional<clients::Microseconds> limit = allowed(); limit && time > *limit) {
        throw clients::EngineFault{
            clients::Fault::TimeForfeit,
            fmt::format("took {} ms for a move when it had {} ms",
                        std::chrono::ceil<Milliseconds>(time).count(),
                        std::chrono::floor<Milliseconds>(*limit - margin_).count())};
    }
    ++moves_made_;
    if (const std::optional<TimeControl>& control = pace_.control) {
        remaining_ = std::max(remaining_ - time, clients::Microseconds{0}) + control->increment;
        if (control->moves > 0 && moves_made_ % control->moves == 0) {
            remaining_ += control->base;
        }
    }
}

}  // namespace chuhe::match
