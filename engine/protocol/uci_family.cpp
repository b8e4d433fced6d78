#include "engine/protocol/uci_family.h"

#include <fmt/format.h>

#include <array>

#include "bitboard/movegen.h"
#include "engine/protocol/inspection.h"
#include "support/refuse.h"

namespace chuhe::protocol {
namespace {

/// Some GUIs leave out the word `position`.
bool sets_position(std::string_view command) {
    return command == "position" || command == "fen" || command == "startpos";
}

}  // namespace

Priority UciFamily::priority_of(std::string_view command) const {
    if (command == "stop" || command == "quit") {
        return Priority::Stop;
    }
    if (command == "isready" || (command == "ponderhit" && context_.runner.is_pondering())) {
        return Priority::Immediate;
    }
    const bool starts_anew = command == "go" || command == "bench" || command.ends_with("newgame");
    return starts_anew ? Priority::Pressing : Priority::Patient;
}

void UciFamily::execute(Words words) {
    if (sets_position(words.peek())) {
        words.accept("position");
        game_ = read_game(words);
        refusal_.clear();
        on_new_position();
        return;
    }
    const std::string_view command = words.take();
    if (command == "isready") {
        context_.say("readyok");
    } else if (command == "go" && words.accept("perft")) {
        print_perft(context_, game().position(), words, coordinates_);
    } else if (command == "d") {
        print_board(context_, game_, coordinates_);
        if (!refusal_.empty()) {
            remark("this is the position from before the one that was refused");
        }
    } else if (command == "eval") {
        print_evaluation(context_, game().position());
    } else if (command == "bench") {
        print_bench(context_, game(), words);
    } else if (!execute_own(command, words)) {
        refuse("unknown command {}", in_quotes(command));
    }
    if (command == "setoption") {
        for (const std::string& text : context_.runner.engine().take_remarks()) {
            remark(text);
        }
    }
}

void UciFamily::report_refusal(Words words, std::string_view cause) {
    remark(fmt::format("error: {}", cause));
    if (sets_position(words.peek())) {
        refusal_ = cause;
    } else if (words.accept("go") && !words.accept("perft")) {
        context_.say(no_move());
    }
}

Game UciFamily::read_game(Words& words) const {
    const std::string_view source = words.take();
    const std::string_view fen = words.take_until("moves");
    if (source != "fen" && (source != "startpos" || !fen.empty())) {
        refuse("a position is 'startpos' or 'fen FEN', then perhaps 'moves ...', not {}",
               in_quotes(source == "startpos" ? fen : source));
    }
    Game game = source == "fen" ? Game::from_fen(fen) : Game{};
    while (!words.empty()) {
        const std::string_view word = words.take();
        const Move move = coordinates_.read(word);
        if (coordinates_.rank_base != 0 && !is_legal(game.position(), move)) {
            refuse("illegal move {} at ply {}; with ranks 0-9, {}", word, game.moves().size() + 1,
                   why_illegal(game.position(), move));
        }
        game.play(move);
    }
    return game;
}

const Game& UciFamily::game() {
    if (!refusal_.empty()) {
        refuse("there is no position, for the last one was refused: {}", refusal_);
    }
    game_.set_rules(context_.rules);
    return game_;
}

void UciFamily::remark(std::string_view text) const {
    context_.say(fmt::format("info {} {}", is_ucci_ ? "message" : "string", text));
}

void UciFamily::search(const GoCommand& go) {
    for (const std::string& text : go.remarks) {
        remark(text);
    }
    if (const Verdict verdict = game().verdict(); verdict.is_over()) {
        remark(verdict.explanation);
    }
    context_.runner.start(
        game(), go.limits, [this](const Report& report) { print_lines(report); },
        [this](const Report& report) { answer(report); });
}

void UciFamily::print_lines(const Report& report) const {
    for (std::size_t index = 0; index < report.lines.size(); ++index) {
        context_.say(info_line(report, index));
    }
}

void UciFamily::answer(const Report& report) {
    for (const std::string& text : report.remarks) {
        remark(text);
    }
    if (report.lines.empty()) {
        if (!has_legal_move(game_.position())) {
            context_.say(info_line(report, 0));
        }
        context_.say(no_move());
        return;
    }
    const Score score = report.score();
    if (score.is_decisive() && !score.is_mate()) {
        remark(fmt::format("the score is a {} by perpetual check or chase",
                           score.is_win() ? "win" : "loss"));
    }
    // Runners expect the move to head the last line, and some charge the time that it reports.
    const Report shown = context_.runner.progress();
    if (shown.nodes != report.nodes || shown.best_move() != report.best_move()) {
        print_lines(report);
    }
    const Move reply = report.ponder_move();
    context_.say(fmt::format("bestmove {}{}{}", coordinates_.text(report.best_move()),
                             reply ? " ponder " + coordinates_.text(reply) : "", conclude(report)));
}

void UciFamily::introduce(std::span<const OptionSpec> options) const {
    constexpr std::array<std::string_view, 5> kKinds{"check", "spin", "combo", "button", "string"};
    context_.say(fmt::format("id name Chuhe {}", version()));
    context_.say("id author The Chuhe developers");
    for (const OptionSpec& option : options) {
        std::string range;
        if (option.kind == OptionSpec::Kind::Spin) {
            range = fmt::format(" min {} max {}", option.min, option.max);
        }
        for (const std::string_view choice : option.choices) {
            range += fmt::format(" var {}", choice);
        }
        std::string usual;
        if (option.kind != OptionSpec::Kind::Button) {
            // Some GUIs fail on a line that ends with the word "default".
            usual = fmt::format(" default {}",
                                option.default_value.empty() ? "<empty>" : option.default_value);
        }
        const std::string_view kind = kKinds.at(static_cast<std::size_t>(option.kind));
        context_.say(
            is_ucci_
                ? fmt::format("option {} type {}{}{}", option_key(option.name), kind, range, usual)
                : fmt::format("option name {} type {}{}{}", option.name, kind, usual, range));
    }
    context_.say(is_ucci_ ? "ucciok" : "uciok");
}

}  // namespace chuhe::protocol
