#include "tools/clients/client.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.h"

namespace chuhe::clients {
namespace {

/// How long a late engine has to show that it is slow, and not stuck.
constexpr Milliseconds kGrace{2000};

/// A minute, and more for each node that even a slow engine needs.
Milliseconds default_search_timeout(const Limits& limits) {
    const std::uint64_t nodes = std::min<std::uint64_t>(limits.nodes.value_or(0), 1ULL << 40);
    return Milliseconds{60'000 + (nodes / 20)};
}

/// Gathers the lines that an engine writes in one search into a report.
struct Hearing {
    const Position& root;
    const Dialect& dialect;
    /// How many lines make a whole iteration.
    std::size_t lines;

    Report report{};
    /// The lines of the iteration in hand.
    std::vector<Variation> coming{};
    /// The latest for the best move, even from a bound or without a line.
    int depth = 0;
    Score score = Analyst::kNoScore;

    /// Returns whether the last line of an iteration has just come.
    bool take(const Client::Info& info) {
        report.nodes = info.nodes.value_or(report.nodes);
        if (info.line == 1) {
            depth = info.depth.value_or(depth);
            score = info.score.value_or(score);
        }
        if (!info.score || info.is_bound || info.line > lines) {
            return false;
        }
        Variation line{*info.score, {}};
        Position position = root;
        for (const std::string_view word : info.pv) {
            const Move move = dialect.parse_move(word).value_or(Move{});
            if (!is_legal(position, move)) {
                break;
            }
            line.moves.push_back(move);
            position.make(move);
        }
        if (line.moves.empty()) {
            return false;
        }
        coming.resize(std::min(coming.size(), info.line - 1));
        coming.push_back(std::move(line));
        if (coming.size() < lines && !report.lines.empty()) {
            return false;
        }
        report.lines = coming;
        report.depth = report.selective_depth = depth;
        return true;
    }

    /// Puts the move that the engine has chosen first. Throws EngineFault unless it is legal.
    void conclude(const std::string& answer) {
        const std::optional<Move> move = dialect.parse_move(answer);
        if (!move || !is_legal(root, *move)) {
            throw EngineFault{
                Fault::IllegalMove,
                move ? fmt::format("played {}, but {}", move->text(), why_illegal(root, *move))
                     : fmt::format("answered {}, which is no move", in_quotes(answer))};
        }
        if (report.best_move() != *move) {
            std::erase_if(report.lines,
                          [&](const Variation& line) { return line.moves[0] == *move; });
            report.lines.insert(report.lines.begin(), {score, {*move}});
            report.lines.resize(std::min(report.lines.size(), lines));
            report.depth = depth;
        }
    }
};

}  // namespace

Client::Client(const EngineProgram& program, const Watcher& watcher)
    : program_{program}, dialect_{program.dialect()}, connection_{program.launch, watcher} {}

void Client::set_option(std::string_view name, std::string_view value) {
    const bool is_hash = equals_ignoring_case(name, "Hash");
    const ListedOption* option = find_listed(options_, name);
    option = option == nullptr && is_hash ? find_listed(options_, "hashsize") : option;
    const auto refusal = [&](const std::string& cause) {
        return InputError{fmt::format("{} does not take option.{}={}: {}",
                                      in_quotes(program_.launch.program), name, value, cause)};
    };
    if (option == nullptr) {
        if (is_hash || (equals_ignoring_case(name, "Threads") && value == "1")) {
            return;
        }
        std::string names;
        for (const ListedOption& listed : options_) {
            names += (names.empty() ? ", but only " : ", ") + in_quotes(listed.name);
        }
        throw refusal("it lists no option " + in_quotes(name) + names);
    }
    std::string command;
    try {
        command = option_command(*option, option->checked(value));
    } catch (const InputError& error) {
        throw refusal(error.what());
    }
    for (const std::string& remark : synchronise(command)) {
        if (is_complaint(remark, option->name, value)) {
            throw refusal("it answered \"" + remark + '"');
        }
    }
    if (equals_ignoring_case(name, "MultiPV")) {
        lines_ = parse_integer<std::size_t>(value).value_or(1);
    }
}

Report Client::search(const Game& game, const Limits& limits, const ReportCallback& on_progress,
                      const std::stop_token& stop_token) {
    answer_.clear();
    set_position(game);
    const std::string go = go_command(game, limits);
    const auto moves = static_cast<std::size_t>(count_legal_moves(game.position()));
    Hearing hearing{game.position(), dialect_, std::max<std::size_t>(std::min(lines_, moves), 1)};
    bool resigns = false;
    const auto start = std::chrono::steady_clock::now();
    const auto answers_by = [&](os::Deadline deadline, const std::stop_token& give_up) {
        while (const std::optional<std::string_view> line = connection_.read(deadline, give_up)) {
            hearing.report.elapsed =
                std::chrono::ceil<Microseconds>(std::chrono::steady_clock::now() - start);
            const std::vector<std::string_view> words = split_words(*line);
            if (words.empty()) {
                continue;
            }
            const Info info = hear(game, limits, words);
            if (info.move || info.resigns) {
                answer_ = info.move.value_or("");
                resigns = info.resigns;
                return true;
            }
            if (hearing.take(info) && on_progress) {
                on_progress(hearing.report);
            }
        }
        return false;
    };
    connection_.send(go);

    const Microseconds limit =
        allowed_.value_or(program_.timeout.value_or(default_search_timeout(limits)));
    if (!answers_by(start + limit, stop_token)) {
        if (!allowed_ && !stop_token.stop_requested()) {
            connection_.fail(Fault::Stall,
                             fmt::format("gave no move within its timeout of {:g} s",
                                         std::chrono::duration<double>{limit}.count()));
        }
        connection_.send(stop_command());
        if (!answers_by(os::in(std::min(kGrace, program_.patience())), {})) {
            connection_.fail(Fault::Stall, "gave no move in its time, nor when told to stop");
        }
    }
    if (resigns) {
        hearing.report.lines.clear();
    } else {
        hearing.conclude(answer_);
    }
    return hearing.report;
}

std::string_view text_of(std::span<const std::string_view> words) {
    return words.empty() ? std::string_view{}
                         : std::string_view{words.front().begin(), words.back().end()};
}

Score score_of_points(long long points) {
    constexpr long long kLargest = Score::kLargestEvaluation;
    return Score{static_cast<int>(std::clamp(points, -kLargest, kLargest))};
}

Score score_of_mate(long long moves) {
    const int within = static_cast<int>(std::clamp<long long>(moves, -kMaxPly, kMaxPly));
    return within > 0 ? Score::mate_in((2 * within) - 1) : Score::mated_in(-2 * within);
}

}  // namespace chuhe::clients
