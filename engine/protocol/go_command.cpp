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

/// One side's clock, as far as `go` gives it.
struct SideClock {
    std::optional<Milliseconds> time;
    Milliseconds increment{0};
    int moves_to_go = 0;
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
    SideClock ours;
    SideClock theirs;
    const char their_letter = position.side_to_move() == Colour::Red ? 'b' : 'w';
    while (!words.empty()) {
        const std::string_view word = words.take();
        SideClock& clock = word[0] == their_letter || word.starts_with("opp") ? theirs : ours;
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
        } else if (word == "wtime" || word == "btime") {
            clock.time = take_clock_time(words, word, kMillisecond);
        } else if (word == "winc" || word == "binc") {
            clock.increment = take_clock_time(words, word, kMillisecond);
        } else if (word == "time" || word == "opptime") {
            clock.time = take_clock_time(words, word, ucci_unit);
        } else if (word == "increment" || word == "oppincrement") {
            clock.increment = take_clock_time(words, word, ucci_unit);
        } else if (word == "movestogo" || word == "oppmovestogo") {
            clock.moves_to_go = words.take_number(word, 0, kMostMoves);
        } else {
            go.unknown_words.push_back(word);
        }
    }
    // Given only the opponent's clock, it is better to go by that than to think for ever.
    if (const std::optional<Milliseconds> time = ours.time ? ours.time : theirs.time) {
        limits.clock = TimeLeft{*time, ours.increment, ours.moves_to_go};
    }
    return go;
}

}  // namespace chuhe::protocol
