#include "engine/protocol/go_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "bitboard/movegen.h"
#include "support/error.h"

namespace chuhe::protocol {
namespace {

/// Up to here, a double holds every whole number.
constexpr std::int64_t kLargestNumber = std::int64_t{1} << 53;
constexpr int kMostMoves = 1'000'000;
constexpr Milliseconds kMillisecond{1};

/// One side's clock, as far as `go` gives it.
struct SideClock {
    std::optional<Milliseconds> time;
    Milliseconds increment{0};
    int moves_to_go = 0;
};

Milliseconds as_time(double count, Milliseconds unit) {
    return Milliseconds{std::llround(std::clamp(count * static_cast<double>(unit.count()), 0.0,
                                                static_cast<double>(kLongestTime.count())))};
}

/// A GUI forfeits an engine that does not move, so no fault in `go` is a reason to refuse it.
class GoReader {
public:
    GoReader(Words& words, GoCommand& go) : words_{words}, go_{go} {}

    /// The number after `what`, brought within the range.
    template <class Number>
    std::optional<Number> count(std::string_view what, Number min, Number max) {
        const std::string_view text = words_.peek();
        const std::optional<double> given = number(what);
        if (!given) {
            return std::nullopt;
        }
        const auto kept = static_cast<Number>(
            std::clamp(*given, static_cast<double>(min), static_cast<double>(max)));
        if (static_cast<double>(kept) != *given) {
            remark(fmt::format("{} is a whole number from {} to {}, so {} is taken for {}", what,
                               min, max, in_quotes(text), kept));
        }
        return kept;
    }

    /// A clock that has run below zero is read as zero.
    std::optional<Milliseconds> time(std::string_view what, Milliseconds unit) {
        const std::optional<double> given = number(what);
        return given ? std::optional{as_time(*given, unit)} : std::nullopt;
    }

    std::vector<Move> search_moves(const Position& position, Coordinates coordinates) {
        // The list should come last, but need not. No other word of `go` has a digit in it.
        std::vector<Move> moves;
        while (words_.peek().find_first_of("0123456789") != std::string_view::npos) {
            const std::string_view word = words_.take();
            if (const Move move = coordinates.parse(word).value_or(Move{});
                is_legal(position, move)) {
                moves.push_back(move);
            } else {
                remark(fmt::format("ignoring the illegal move {} in searchmoves", in_quotes(word)));
            }
        }
        return moves;
    }

    void skip(std::string_view word) {
        if (!std::exchange(has_skipped_, true)) {
            remark("ignoring what is unknown in go, from " + in_quotes(word));
        }
    }

    [[nodiscard]] bool has_lost_a_number() const { return has_lost_a_number_; }

private:
    /// A word that is no number is left, since it may be the next keyword.
    std::optional<double> number(std::string_view what) {
        const std::optional<double> given = parse_real(words_.peek());
        if (given) {
            words_.take();
        } else {
            remark(fmt::format("ignoring {}, which needs a number and has {}", what,
                               in_quotes(words_.peek())));
            has_lost_a_number_ = has_skipped_ = true;
        }
        return given;
    }

    void remark(std::string text) {
        constexpr std::size_t kMostRemarks = 8;
        if (go_.remarks.size() < kMostRemarks) {
            go_.remarks.push_back(std::move(text));
        }
    }

    Words& words_;
    GoCommand& go_;
    bool has_skipped_ = false;
    bool has_lost_a_number_ = false;
};

}  // namespace

Milliseconds read_time(std::string_view text, std::string_view what, Milliseconds unit) {
    const std::optional<double> count = parse_real(text);
    if (!count) {
        throw wrong_value(text, "a number", what);
    }
    return as_time(*count, unit);
}

GoCommand read_go(Words words, const Position& position, Coordinates coordinates,
                  Milliseconds ucci_unit) {
    GoCommand go;
    GoReader reader{words, go};
    Limits& limits = go.limits;
    SideClock ours;
    SideClock theirs;
    const char their_letter = position.side_to_move() == Colour::Red ? 'b' : 'w';
    while (!words.empty()) {
        const std::string_view word = words.take();
        SideClock& clock = word[0] == their_letter || word.starts_with("opp") ? theirs : ours;
        const Milliseconds unit = word[0] == 'w' || word[0] == 'b' ? kMillisecond : ucci_unit;
        if (word == "infinite" || (word == "depth" && words.accept("infinite"))) {
            limits.infinite = true;
        } else if (word == "ponder") {
            limits.ponder = true;
        } else if (word == "draw") {
            go.draw_offered = true;
        } else if (word == "depth") {
            go.wants_static_score = words.accept("0");
            limits.depth = go.wants_static_score ? 1 : reader.count(word, 1, kMaxSearchDepth);
        } else if (word == "mate") {
            limits.mate = reader.count(word, 1, kMaxSearchDepth / 2);
        } else if (word == "nodes") {
            limits.nodes = reader.count<std::uint64_t>(word, 0, kLargestNumber);
        } else if (word == "movetime") {
            if (const auto time = reader.count<std::int64_t>(word, 0, kLargestNumber)) {
                limits.move_time = std::clamp(Milliseconds{*time}, kMillisecond, kLongestTime);
            }
        } else if (word == "searchmoves") {
            limits.only_moves = reader.search_moves(position, coordinates);
        } else if (word == "wtime" || word == "btime" || word == "time" || word == "opptime") {
            clock.time = reader.time(word, unit);
        } else if (word == "winc" || word == "binc" || word == "increment" ||
                   word == "oppincrement") {
            clock.increment = reader.time(word, unit).value_or(Milliseconds{0});
        } else if (word == "movestogo" || word == "oppmovestogo") {
            clock.moves_to_go = reader.count(word, 0, kMostMoves).value_or(0);
        } else {
            reader.skip(word);
        }
    }
    // Given only the opponent's clock, it is better to go by that than to think for ever.
    if (const std::optional<Milliseconds> time = ours.time ? ours.time : theirs.time) {
        limits.clock = TimeLeft{*time, ours.increment, ours.moves_to_go};
    }
    if (reader.has_lost_a_number() && !limits.is_finite() && !limits.infinite) {
        limits.move_time = std::chrono::seconds{1};
    }
    return go;
}

}  // namespace chuhe::protocol
