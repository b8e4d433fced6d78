#include "engine/protocol/go_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>

#include "bitboard/movegen.h"
#include "support/error.h"

namespace chuhe::protocol {
namespace {

constexpr std::int64_t kLargestNumber = std::numeric_limits<std::int64_t>::max();
constexpr int kMostMoves = 1'000'000;
constexpr Milliseconds kMillisecond{1};

/// The clocks as `go` gives them, word by word.
class ClockWords {
public:
    ClockWords(Colour mover, Milliseconds ucci_unit)
        : red_{mover == Colour::Red}, unit_{ucci_unit} {}

    /// Returns false if `word` is not about a clock.
    bool read(std::string_view word, Words& words) {
        if (word == "wtime" || word == "btime") {
            (is_ours(word) ? ours_ : theirs_) = take_clock_time(words, word, kMillisecond);
        } else if (word == "winc" || word == "binc") {
            const Milliseconds increment = take_clock_time(words, word, kMillisecond);
            increment_ = is_ours(word) ? increment : increment_;
        } else if (word == "time" || word == "opptime") {
            (word == "time" ? ours_ : theirs_) = take_clock_time(words, word, unit_);
        } else if (word == "increment" || word == "oppincrement") {
            const Milliseconds increment = take_clock_time(words, word, unit_);
            increment_ = word == "increment" ? increment : increment_;
        } else if (word == "movestogo" || word == "oppmovestogo") {
            const int moves = words.take_number(word, 0, kMostMoves);
            moves_to_go_ = word == "movestogo" ? moves : moves_to_go_;
        } else {
            return false;
        }
        return true;
    }

    /// Given only the opponent's clock, it is better to go by that than to think for ever.
    [[nodiscard]] std::optional<TimeLeft> time_left() const {
        if (!ours_ && !theirs_) {
            return std::nullopt;
        }
        return TimeLeft{ours_ ? *ours_ : *theirs_, increment_, moves_to_go_};
    }

private:
    [[nodiscard]] bool is_ours(std::string_view word) const { return (word[0] == 'w') == red_; }

    bool red_;
    Milliseconds unit_;
    std::optional<Milliseconds> ours_;
    std::optional<Milliseconds> theirs_;
    Milliseconds increment_{0};
    int moves_to_go_ = 0;
};

std::vector<Move> take_search_moves(Words& words, const Position& position,
                                    Coordinates coordinates) {
    // The list should come last, but need not. No other word of `go` has a digit in it.
    std::vector<Move> moves;
    while (words.peek().find_first_of("0123456789") != std::string_view::npos) {
        const std::string_view word = words.take();
        moves.push_back(coordinates.read(word));
        if (!is_legal(position, moves.back())) {
            throw InputError{fmt::format("searchmoves holds the illegal move {}", word)};
        }
    }
    return moves;
}

}  // namespace

Milliseconds take_clock_time(Words& words, std::string_view what, Milliseconds unit) {
    const std::string_view word = words.take();
    const std::optional<std::int64_t> count = parse_integer<std::int64_t>(word);
    if (!count) {
        throw InputError{fmt::format("{} must be a whole number, not {}", what, in_quotes(word))};
    }
    return std::clamp<std::int64_t>(*count, 0, kLongestTime / unit) * unit;
}

GoCommand read_go(Words words, const Position& position, Coordinates coordinates,
                  Milliseconds ucci_unit) {
    GoCommand go;
    Limits& limits = go.limits;
    ClockWords clocks{position.side_to_move(), ucci_unit};
    while (!words.empty()) {
        const std::string_view word = words.take();
        if (word == "infinite" || (word == "depth" && words.accept("infinite"))) {
            limits.infinite = true;
        } else if (word == "ponder") {
            limits.ponder = true;
        } else if (word == "draw") {
            go.draw_offered = true;
        } else if (word == "depth") {
            limits.depth = words.take_number(word, 0, kMaxSearchDepth);
        } else if (word == "mate") {
            limits.mate = words.take_number(word, 1, kMaxSearchDepth / 2);
        } else if (word == "nodes") {
            const auto nodes = words.take_number<std::int64_t>(word, 0, kLargestNumber);
            limits.nodes = std::max<std::uint64_t>(static_cast<std::uint64_t>(nodes), 1);
        } else if (word == "movetime") {
            const Milliseconds time{words.take_number<std::int64_t>(word, 0, kLargestNumber)};
            limits.move_time = std::clamp(time, kMillisecond, kLongestTime);
        } else if (word == "searchmoves") {
            limits.only_moves = take_search_moves(words, position, coordinates);
        } else if (!clocks.read(word, words)) {
            go.unknown_words.push_back(word);
        }
    }
    limits.clock = clocks.time_left();
    return go;
}

}  // namespace chuhe::protocol
