#include "tools/clients/uci_client.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/protocol/ucci_score.h"
#include "eval/wdl.h"
#include "support/text.h"

namespace chuhe::clients {
namespace {

/// Our score for the same share of the point as `wdl`, the thousandths won, drawn and lost.
std::optional<Score> score_of_wdl(Client::Words wdl) {
    const auto part = [wdl](std::size_t i) {
        return i < wdl.size() ? parse_integer<int>(wdl[i]).value_or(-1) : -1;
    };
    if (std::min({part(0), part(1), part(2)}) < 0) {
        return std::nullopt;
    }
    // Half a thousandth more on each side keeps a certain result finite.
    const double shared = (part(1) + 1.0) / 2;
    return score_of_points(
        std::llround(kPointsPerLogit * std::log((part(0) + shared) / (part(2) + shared))));
}

/// A UCCI search has exactly one limit.
std::string ucci_go_command(const Limits& limits, const std::optional<TimeLeft>& opponent_clock,
                            Milliseconds unit) {
    const auto clock = [unit](std::string_view whose, const TimeLeft& left) {
        // No time at all would mean "no limit" to some engines.
        return fmt::format(" {}time {}", whose, std::max<long long>(left.remaining / unit, 1)) +
               (left.moves_to_go > 0
                    ? fmt::format(" {}movestogo {}", whose, left.moves_to_go)
                    : fmt::format(" {}increment {}", whose, left.increment / unit));
    };
    if (limits.clock) {
        return "go" + clock("", *limits.clock) +
               (opponent_clock ? clock("opp", *opponent_clock) : "");
    }
    if (const std::optional<Milliseconds> time = limits.move_time) {
        // A tenth of a second is said as one second for ten moves.
        const auto moves = static_cast<int>(1 + ((unit - Milliseconds{1}) / *time));
        return "go" + clock("", {.remaining = *time, .moves_to_go = moves});
    }
    return limits.nodes ? fmt::format("go nodes {}", *limits.nodes)
                        : fmt::format("go depth {}", limits.depth.value_or(1));
}

}  // namespace

UciClient::UciClient(const EngineProgram& program, const Watcher& watcher)
    : Client{program, watcher}, is_ucci_{program.protocol == Protocol::Ucci} {
    const std::string_view greeting = is_ucci_ ? "ucci" : "uci";
    const std::string last_word = fmt::format("{}ok", greeting);
    connection().send(greeting);
    for (const os::Deadline deadline = soon();;) {
        const std::vector<std::string_view> all =
            split_words(connection().require(deadline, last_word));
        const Words words{all};
        if (words.size() == 1 && words[0] == last_word) {
            break;
        }
        if (words.size() > 2 && words[0] == "id" && words[1] == "name") {
            set_name(text_of(words.subspan(2)));
        } else if (words.size() > 2 && words[0] == "option") {
            read_option(words.subspan(words[1] == "name" ? 2 : 1));
        }
    }
    is_uci_at_heart_ = !is_ucci_ || find_listed(options(), "UCI_Variant") != nullptr;
    // UCCI's standard unit is the second.
    const bool counts_milliseconds =
        is_uci_at_heart_ || find_listed(options(), "usemillisec") != nullptr;
    time_unit_ = program.time_unit.value_or(Milliseconds{counts_milliseconds ? 1 : 1000});

    OptionValues set_up{{"UCI_Variant", "xiangqi"},
                        {"Ponder", "false"},
                        {"OwnBook", "false"},
                        {"usebook", "false"},
                        {"usemillisec", time_unit_.count() == 1 ? "true" : "false"}};
    if (program.analyses) {
        // Contempt favours whichever side is to move, so every move would seem to lose a little.
        set_up.insert({{"UCI_ShowWDL", "true"}, {"Contempt", "0"}});
    }
    for (const auto& [name, value] : set_up) {
        if (const ListedOption* const option = find_listed(options(), name)) {
            connection().send(option_command(*option, value));
        }
    }
    synchronise("");
}

void UciClient::read_option(Words words) {
    const auto is_key = [](std::string_view word) {
        return word == "type" || word == "default" || word == "min" || word == "max" ||
               word == "var";
    };
    auto key = std::ranges::find(words, "type");
    ListedOption option{.name = std::string{text_of({words.begin(), key})}};
    while (key != words.end()) {
        // A value runs on to the next key, and a choice may itself be called "default".
        const auto first = key + 1;
        const auto next = std::find_if(first + (first != words.end() ? 1 : 0), words.end(), is_key);
        const std::string_view value = text_of({first, next});
        if (*key == "var") {
            option.choices.emplace_back(value);
        } else if (*key == "min" || *key == "max") {
            (*key == "min" ? option.min : option.max) = parse_real(value);
        } else {
            (*key == "type" ? option.type : option.usual) = value;
        }
        key = next;
    }
    if (option.name == "UCI_Variant" && !option.choices.empty() &&
        std::ranges::count(option.choices, "xiangqi") == 0 &&
        !program().options.contains(option.name)) {
        connection().fail(Fault::IllegalMove, "does not list xiangqi among its variants");
    }
    list_option(std::move(option));
}

std::deque<std::string> UciClient::synchronise(const std::string& lines) {
    connection().send(lines + (lines.empty() ? "" : "\n") + "isready");
    connection().await("readyok", soon());
    return connection().take_remarks(os::in({}));
}

std::string UciClient::option_command(const ListedOption& option, const std::string& value) const {
    return (is_ucci_ ? "setoption " : "setoption name ") + option.name +
           (value.empty() ? "" : (is_ucci_ ? " " : " value ") + value);
}

void UciClient::set_position(const Game& game) {
    // UCCI starts from the last capture, and its engines have no room for a longer list.
    Position start = game.position();
    std::size_t first = game.moves().size();
    const std::span<const Ply> plies = game.history().last(first);
    for (; first > 0 && !(is_ucci_ && plies[first - 1].change.captured); --first) {
        start.unmake(plies[first - 1].change);
    }
    // Real games go on past the move limit, and Pikafish exits on a FEN that says so.
    constexpr int kLargestClock = 119;
    MoveCounters counters = first == 0 ? game.start_counters() : MoveCounters{};
    counters.clock = std::min(counters.clock, kLargestClock);

    // Never "startpos": once Sjaak II has seen a FEN, it takes that for the start.
    std::string line = "position fen " + dialect().fen(start, counters);
    line += first < plies.size() ? " moves" : "";
    for (const Move move : game.moves().subspan(first)) {
        line += ' ' + dialect().text(move);
    }
    synchronise(line);
}

std::string UciClient::go_command(const Game& game, const Limits& limits) {
    return is_ucci_ ? ucci_go_command(limits, opponent_clock(), time_unit_)
                    : uci_go_command(game.position().side_to_move(), limits, opponent_clock());
}

std::string uci_go_command(Colour mover, const Limits& limits,
                           const std::optional<TimeLeft>& opponent_clock) {
    std::string go = "go";
    if (const std::optional<TimeLeft>& own = limits.clock) {
        const TimeLeft red = mover == Colour::Red ? *own : opponent_clock.value_or(*own);
        const TimeLeft black = mover == Colour::Red ? opponent_clock.value_or(*own) : *own;
        go += fmt::format(" wtime {} btime {} winc {} binc {}", red.remaining.count(),
                          black.remaining.count(), red.increment.count(), black.increment.count());
        go += own->moves_to_go > 0 ? fmt::format(" movestogo {}", own->moves_to_go) : "";
    }
    go += limits.move_time ? fmt::format(" movetime {}", limits.move_time->count()) : "";
    go += limits.depth ? fmt::format(" depth {}", *limits.depth) : "";
    return go + (limits.nodes ? fmt::format(" nodes {}", *limits.nodes) : "");
}

Client::Info UciClient::hear(const Game& /*game*/, const Limits& /*limits*/, Words words) {
    if (words[0] == "bestmove") {
        return {.move = words.size() > 1 ? words[1] : "",
                .resigns = std::ranges::count(words, "resign") > 0};
    }
    return words[0] == "info" ? read_info(words.subspan(1))
                              : Info{.resigns = words[0] == "nobestmove"};
}

Client::Info UciClient::read_info(Words words) const {
    Info info;
    std::optional<Score> by_wdl;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view word = words[i];
        if (word == "pv" || word == "string" || word == "message") {
            info.pv = word == "pv" ? words.subspan(i + 1) : Words{};
            break;
        }
        info.is_bound = info.is_bound || word == "lowerbound" || word == "upperbound";
        const std::optional<long long> number =
            i + 1 < words.size() ? parse_integer<long long>(words[i + 1]) : std::nullopt;
        if (!number) {
            continue;
        }
        if (word == "multipv") {
            info.line = static_cast<std::size_t>(std::max(*number, 1LL));
        } else if (word == "depth") {
            info.depth = static_cast<int>(std::clamp(*number, 0LL, 9999LL));
        } else if (word == "score" && !is_uci_at_heart_) {
            info.score = protocol::score_of_ucci(*number);
        } else if (word == "score" || word == "cp") {
            info.score = score_of_points(*number);
        } else if (word == "mate") {
            info.score = score_of_mate(*number);
        } else if (word == "wdl") {
            by_wdl = score_of_wdl(words.subspan(i + 1));
        } else if (word == "nodes") {
            info.nodes = static_cast<std::uint64_t>(std::max(*number, 0LL));
        }
    }
    if (const std::optional<double> scale = program().scale;
        scale && info.score && std::abs(info.score->points()) < Score::kLargestEvaluation) {
        info.score = by_wdl.value_or(score_of_points(std::llround(*scale * info.score->points())));
    }
    return info;
}

}  // namespace chuhe::clients
