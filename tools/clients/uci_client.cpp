#include "tools/clients/uci_client.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "engine/protocol/ucci_score.h"
#include "support/text.h"

namespace chuhe::clients {

UciFamilyClient::Info UciFamilyClient::read_info(Words words) const {
    Info info;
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
        } else if (word == "score") {
            info.score = bare_score(*number);
        } else if (word == "cp") {
            info.score = score_of_points(*number);
        } else if (word == "nodes") {
            info.nodes = static_cast<std::uint64_t>(std::max(*number, 0LL));
        } else if (word == "mate") {
            info.score = score_of_mate(*number);
        }
    }
    return info;
}

void UciFamilyClient::start_search(const Game& game, const Limits& limits) {
    set_position(game);
    connection().send(go_command(game, {.limits = limits}));
}

UciFamilyClient::UciFamilyClient(Protocol protocol, const EngineProgram& program,
                                 const Watcher& watcher)
    : Client{program, watcher} {
    const std::string answer = fmt::format("{}ok", name_of(protocol));
    connection().send(name_of(protocol));
    for (const os::Deadline deadline = soon();;) {
        const std::vector<std::string_view> all =
            split_words(connection().require(deadline, answer));
        const Words words{all};
        if (words.size() == 1 && words[0] == answer) {
            return;
        }
        if (words.size() > 2 && words[0] == "id" && words[1] == "name") {
            set_name(text_of(words.subspan(2)));
        } else if (words.size() > 2 && words[0] == "option") {
            read_option(words.subspan(words[1] == "name" ? 2 : 1));
        }
    }
}

void UciFamilyClient::read_option(Words words) {
    const std::string_view name = text_of({words.begin(), std::ranges::find(words, "type")});
    const auto number_after = [words](std::string_view key) {
        const auto found = std::ranges::find(std::ranges::find(words, "type"), words.end(), key);
        return words.end() - found > 1 ? parse_integer<long long>(found[1]) : std::nullopt;
    };
    list_option({.name = std::string{name},
                 .start = number_after("default"),
                 .min = number_after("min"),
                 .max = number_after("max")});
    if (name == "UCI_Variant" && std::ranges::count(words, "var") > 0 &&
        std::ranges::count(words, "xiangqi") == 0 && !program().options.contains("UCI_Variant")) {
        connection().fail(Fault::IllegalMove, "does not list xiangqi among its variants");
    }
}

OptionValues UciFamilyClient::only_listed(OptionValues options) const {
    std::erase_if(options, [this](const auto& option) { return !listed(option.first); });
    return options;
}

void UciFamilyClient::synchronise(const std::string& lines) {
    connection().send(lines + "isready");
    connection().await("readyok", soon());
}

void UciFamilyClient::send_position(const Position& start, MoveCounters counters,
                                    std::span<const Move> moves) {
    // Never "startpos": once Sjaak II has seen a FEN, it takes that for the start.
    std::string line = "position fen " + dialect().fen(start, counters);
    if (!moves.empty()) {
        line += " moves";
    }
    for (const Move move : moves) {
        line += ' ';
        line += dialect().text(move);
    }
    synchronise(line + '\n');
}

bool UciFamilyClient::hear(const Game& /*game*/, Words words, Reply& reply) {
    if (words[0] == "info") {
        if (const Info info = read_info(words.subspan(1)); info.line == 1) {
            reply.thought.depth = info.depth.value_or(reply.thought.depth);
            reply.thought.score = info.score ? info.score : reply.thought.score;
            reply.nodes = info.nodes.value_or(reply.nodes);
        }
    } else if (words[0] == "bestmove") {
        reply.text = words.size() > 1 ? words[1] : "";
        reply.resigns = std::ranges::count(words, "resign") > 0;
        return true;
    }
    reply.resigns = words[0] == "nobestmove";
    return reply.resigns;
}

UciClient::UciClient(const EngineProgram& program, const Watcher& watcher)
    : UciFamilyClient{Protocol::Uci, program, watcher} {
    set_options(
        only_listed({{"UCI_Variant", "xiangqi"}, {"Ponder", "false"}, {"OwnBook", "false"}}));
    set_options(program.options);
}

void UciClient::set_options(const OptionValues& options) {
    std::string lines;
    for (const auto& [name, value] : options) {
        lines += fmt::format("setoption name {}{}\n", spelling_of(name),
                             value.empty() ? "" : " value " + value);
    }
    synchronise(lines);
}

void UciClient::set_position(const Game& game) {
    send_position(game.start_position(), game.start_counters(), game.moves());
}

std::string uci_go_command(const Game& game, const Request& request) {
    const Limits& limits = request.limits;
    std::string go = "go";
    if (limits.clock) {
        const TimeLeft& own = *limits.clock;
        const TimeLeft other = request.opponent_clock.value_or(own);
        const bool is_red = game.position().side_to_move() == Colour::Red;
        const TimeLeft& red = is_red ? own : other;
        const TimeLeft& black = is_red ? other : own;
        go += fmt::format(" wtime {} btime {} winc {} binc {}", red.remaining.count(),
                          black.remaining.count(), red.increment.count(), black.increment.count());
        if (own.moves_to_go > 0) {
            go += fmt::format(" movestogo {}", own.moves_to_go);
        }
    }
    if (limits.move_time) {
        go += fmt::format(" movetime {}", limits.move_time->count());
    }
    if (limits.depth) {
        go += fmt::format(" depth {}", *limits.depth);
    }
    if (limits.nodes) {
        go += fmt::format(" nodes {}", *limits.nodes);
    }
    return go;
}

UcciClient::UcciClient(const EngineProgram& program, const Watcher& watcher)
    : UciFamilyClient{Protocol::Ucci, program, watcher} {
    // The standard unit is the second.
    const bool counts_milliseconds = listed("usemillisec") || is_uci_at_heart_;
    time_unit_ = program.time_unit.value_or(Milliseconds{counts_milliseconds ? 1 : 1000});
    set_options(only_listed({{"usemillisec", time_unit_.count() == 1 ? "true" : "false"},
                             {"ponder", "false"},
                             {"usebook", "false"}}));
    set_options(program.options);
}

void UcciClient::set_options(const OptionValues& options) {
    std::string lines;
    for (const auto& [name, value] : options) {
        const bool means_hash_size = equals_ignoring_case(name, "Hash") && listed("hashsize");
        lines += fmt::format("setoption {}{}\n", spelling_of(means_hash_size ? "hashsize" : name),
                             value.empty() ? "" : " " + value);
    }
    synchronise(lines);
}

Score UcciClient::bare_score(long long points) const {
    return is_uci_at_heart_ ? score_of_points(points) : protocol::score_of_ucci(points);
}

void UcciClient::set_position(const Game& game) {
    // UCCI starts from the last capture, and its engines have no room for a longer list.
    Position start = game.position();
    std::size_t first = game.moves().size();
    const std::span<const Ply> plies = game.history().last(first);
    for (; first > 0 && !plies[first - 1].change.captured; --first) {
        start.unmake(plies[first - 1].change);
    }
    send_position(start, first == 0 ? game.start_counters() : MoveCounters{},
                  game.moves().subspan(first));
}

std::string UcciClient::go_command(const Game& /*game*/, const Request& request) {
    const Limits& limits = request.limits;
    // No time at all would mean "no limit" to some engines.
    const auto units = [this](Milliseconds time) {
        return std::max<long long>(time / time_unit_, 1);
    };
    const auto clock = [&](std::string_view whose, const TimeLeft& left) {
        return fmt::format(" {}time {}", whose, units(left.remaining)) +
               (left.moves_to_go > 0
                    ? fmt::format(" {}movestogo {}", whose, left.moves_to_go)
                    : fmt::format(" {}increment {}", whose, left.increment / time_unit_));
    };
    // A UCCI search has exactly one limit.
    if (limits.clock) {
        return "go" + clock("", *limits.clock) +
               (request.opponent_clock ? clock("opp", *request.opponent_clock) : "");
    }
    if (limits.move_time) {
        return "go" + clock("", {.remaining = *limits.move_time, .moves_to_go = 1});
    }
    return limits.nodes ? fmt::format("go nodes {}", *limits.nodes)
                        : fmt::format("go depth {}", limits.depth.value_or(1));
}

}  // namespace chuhe::clients
