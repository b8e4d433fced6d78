#include "tools/clients/xboard_client.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "records/writer.h"
#include "support/text.h"

namespace chuhe::clients {
namespace {

/// Thinking output is "depth score centiseconds nodes line".
Client::Info read_thinking(Client::Words words) {
    constexpr long long kMateBase = 100'000;
    if (words.size() < 4 || !parse_integer<long long>(words[2])) {
        return {};
    }
    const auto depth = parse_integer<int>(words[0].substr(0, words[0].find_first_of(".&+-", 1)));
    const auto points = parse_integer<int>(words[1].substr(words[1].starts_with('+') ? 1 : 0));
    if (!depth || !points) {
        return {};
    }
    return {.depth = std::clamp(*depth, 0, 9999),
            .score = *points > kMateBase || *points < -kMateBase
                         ? score_of_mate(*points - (*points > 0 ? kMateBase : -kMateBase))
                         : score_of_points(*points),
            .nodes = parse_integer<std::uint64_t>(words[3])};
}

/// Such as "Contempt -spin 0 -100 100", or "Level -combo Random /// *Normal".
ListedOption option_in(std::string_view feature) {
    ListedOption option{.name = std::string{feature.substr(0, feature.find(" -"))}};
    const std::vector<std::string_view> words = split_words(feature.substr(option.name.size()));
    if (words.empty()) {
        return option;
    }
    option.type = words[0] == "-slider" ? "spin" : words[0].substr(1);
    option.usual = words.size() > 1 ? words[1] : "";
    if (option.type == "spin" && words.size() == 4) {
        option.min = parse_real(words[2]);
        option.max = parse_real(words[3]);
    }
    for (auto word = words.begin(); option.type == "combo" && word != words.end();) {
        const auto first = word + 1;
        word = std::find(first, words.end(), "///");
        const std::string_view choice = text_of({first, word});
        option.choices.emplace_back(choice.substr(choice.starts_with('*') ? 1 : 0));
    }
    return option;
}

/// Such as "0-1 {White resigns}" from Red.
bool is_resignation(std::span<const std::string_view> words, Colour mover) {
    constexpr std::string_view kWord = "resign";
    const auto same_letter = [](unsigned char a, char b) { return std::tolower(a) == b; };
    return words[0] == kWord || (words[0] == pgn_text(win_for(opposite(mover))) &&
                                 std::ranges::search(text_of(words), kWord, same_letter));
}

long long centiseconds(Milliseconds time) {
    return std::max<long long>(time.count() / 10, 1);
}

/// `st` takes whole seconds. A finer time for a move is given as a clock that would last for this
/// many such moves, since some engines spend a second on even the shortest session of one move.
constexpr int kMovesOnPretendClock = 25;

bool is_whole_seconds(Milliseconds time) {
    return time.count() % 1000 == 0;
}

std::optional<TimeLeft> clock_to_show(const Limits& limits) {
    if (limits.move_time && !is_whole_seconds(*limits.move_time)) {
        return TimeLeft{.remaining = *limits.move_time * kMovesOnPretendClock};
    }
    return limits.clock;
}

std::string level_commands(const Limits& limits) {
    std::string lines = "st 10000\n";
    if (const std::optional<TimeLeft> clock = clock_to_show(limits)) {
        const auto seconds = std::chrono::ceil<std::chrono::seconds>(clock->remaining).count();
        lines = fmt::format("level {} {}:{:02} {:g}\n", clock->moves_to_go, seconds / 60,
                            seconds % 60, std::chrono::duration<double>{clock->increment}.count());
    } else if (limits.move_time) {
        lines = fmt::format("st {}\n", limits.move_time->count() / 1000);
    } else if (limits.nodes) {
        lines = fmt::format("st 1\nnps {}\n", *limits.nodes);
    }
    return lines + (limits.depth ? fmt::format("sd {}\n", *limits.depth) : "");
}

}  // namespace

XBoardClient::XBoardClient(const EngineProgram& program, const Watcher& watcher)
    : Client{program, watcher} {
    connection().send("xboard\nprotover 2");
    read_features();
    set_name(features_["myname"]);
    if (const std::string& variants = features_["variants"];
        !variants.empty() && variants.find("xiangqi") == std::string::npos) {
        connection().fail(Fault::IllegalMove, "does not list xiangqi among its variants");
    }
    // An engine that takes its table size from us may have no table without it.
    if (has_feature("memory")) {
        list_option({.name = "Hash", .type = "spin", .min = 1});
        connection().send("memory 16");
    }
    if (has_feature("smp")) {
        list_option({.name = "Threads", .type = "spin", .min = 1});
    }
    synchronise("easy");
}

std::string XBoardClient::option_command(const ListedOption& option,
                                         const std::string& value) const {
    if (option.name == "Hash" && has_feature("memory")) {
        return "memory " + value;
    }
    if (option.name == "Threads" && has_feature("smp")) {
        return "cores " + value;
    }
    if (option.type == "check") {
        return fmt::format("option {}={:d}", option.name, value == "true");
    }
    return "option " + option.name + (value.empty() ? "" : "=" + value);
}

bool XBoardClient::end_game(Result result, std::string_view reason) {
    if (plies_known_) {
        connection().send(fmt::format("result {} {{{}}}\nforce", pgn_text(result), reason));
    }
    return has_feature("reuse");
}

void XBoardClient::read_features() {
    // An engine of the first protocol version says nothing, and "done=0" asks for more time.
    const os::Deadline brief = os::in(std::min(Milliseconds{2000}, program().patience()));
    const os::Deadline patient = soon();
    while (!has_feature("done")) {
        const std::optional<std::string_view> line = features_.contains("done")
                                                         ? connection().require(patient, "done=1")
                                                         : connection().read(brief);
        if (!line) {
            return;
        }
        read_feature_line(*line);
    }
}

void XBoardClient::read_feature_line(std::string_view line) {
    constexpr std::string_view kLead = "feature ";
    if (!line.starts_with(kLead)) {
        return;
    }
    line.remove_prefix(kLead.size());
    std::string answers;
    for (std::size_t equals = 0; (equals = line.find('=')) != std::string_view::npos;) {
        const std::string name{text_of(split_words(line.substr(0, equals)))};
        const bool quoted = line.substr(equals + 1).starts_with('"');
        line.remove_prefix(equals + (quoted ? 2 : 1));
        const std::string_view value = line.substr(0, line.find(quoted ? '"' : ' '));
        line.remove_prefix(std::min(value.size() + 1, line.size()));

        if (name == "option") {
            list_option(option_in(value));
        }
        features_[name] = value;
        const bool wants_san = name == "san" && value == "1";
        answers += fmt::format("{}{} {}", answers.empty() ? "" : "\n",
                               wants_san ? "rejected" : "accepted", name);
    }
    if (!answers.empty()) {
        connection().send(answers);
    }
}

bool XBoardClient::has_feature(std::string_view name) const {
    const auto found = features_.find(name);
    return found != features_.end() && found->second == "1";
}

std::deque<std::string> XBoardClient::synchronise(const std::string& lines) {
    if (!has_feature("ping")) {
        // There is no telling when it is done. Before its game it is given a moment to object.
        connection().send(lines);
        return connection().take_remarks(os::in(Milliseconds{plies_known_ ? 0 : 100}));
    }
    connection().send(fmt::format("{}\nping {}", lines, ++pings_));
    connection().await(fmt::format("pong {}", pings_), soon());
    return connection().take_remarks(os::in({}));
}

std::string XBoardClient::move_command(Move move) const {
    return (has_feature("usermove") ? "\nusermove " : "\n") + dialect().text(move);
}

std::string XBoardClient::set_up(const Position& position, MoveCounters counters) {
    level_is_set_ = false;
    std::string lines = "new\nvariant xiangqi\nforce\neasy\npost";
    if (position == Position::start()) {
        return lines;
    }
    return lines + (has_feature("setboard") ? "\nsetboard " + dialect().fen(position, counters)
                                            : edit_commands(position));
}

std::string XBoardClient::edit_commands(const Position& position) const {
    // MaxQi's editor fails to clear the a-file, so legal moves empty it first. Editing keeps the
    // side to move.
    std::string lines;
    for (const std::string_view move : {"a3a4", "a6a5", "a4a5", "a9a5", "a0a5", "i9i8", "a5b5"}) {
        lines += move_command(*Move::parse(move));
    }
    if (position.side_to_move() == Colour::Red) {
        lines += move_command(*Move::parse("i8i9"));
    }
    lines += "\nedit\n#";
    for (const Colour colour : kColours) {
        for (const Square square : kSquares) {
            if (const Piece piece = position.at(square); piece && piece.colour() == colour) {
                lines += fmt::format("\n{}{}", dialect().letter(Piece{Colour::Red, piece.type()}),
                                     square.text());
            }
        }
        lines += colour == Colour::Red ? "\nc" : "\n.";
    }
    return lines;
}

void XBoardClient::set_position(const Game& game) {
    std::string lines =
        plies_known_ ? "force" : set_up(game.start_position(), game.start_counters());
    for (const Move move : game.moves().subspan(plies_known_.value_or(0))) {
        lines += move_command(move);
    }
    plies_known_ = game.moves().size();
    asked_again_ = false;
    synchronise(lines);
}

std::string XBoardClient::go_command(const Game& /*game*/, const Limits& limits) {
    std::string lines = std::exchange(level_is_set_, true) ? "" : level_commands(limits);
    if (const std::optional<TimeLeft> own = clock_to_show(limits);
        own && features_["time"] != "0") {
        lines += fmt::format("time {}\notim {}\n", centiseconds(own->remaining),
                             centiseconds(opponent_clock().value_or(*own).remaining));
    }
    return lines + "go";
}

Client::Info XBoardClient::hear(const Game& game, const Limits& limits, Words words) {
    if (words[0] == "move" && words.size() > 1) {
        plies_known_ = game.moves().size() + 1;
        return {.move = words[1]};
    }
    if (is_resignation(words, game.position().side_to_move())) {
        return {.resigns = true};
    }
    const bool claims = words[0] == "1-0" || words[0] == "0-1" || words[0] == "1/2-1/2";
    if (claims && has_feature("ping") && !std::exchange(asked_again_, true)) {
        // Its rules end a game that ours do not, so it is asked again without the history. The
        // ping also passes over a move that came after the claim.
        synchronise("force");
        const std::string lines = set_up(game.position(), {});
        connection().send(lines + '\n' + go_command(game, limits));
        return {};
    }
    return claims && has_feature("ping") ? Info{.resigns = true} : read_thinking(words);
}

}  // namespace chuhe::clients
