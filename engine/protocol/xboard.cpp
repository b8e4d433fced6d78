// The XBoard protocol (CECP), version 2. Here the engine keeps the game.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "bitboard/movegen.h"
#include "engine/protocol/coordinates.h"
#include "engine/protocol/protocol.h"
#include "engine/protocol/xboard_clock.h"
#include "support/refuse.h"

namespace chuhe::protocol {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

int xboard_points(Score score) {
    const std::optional<int> mate = score.moves_to_mate();
    return mate ? *mate + (score.is_win() ? 100'000 : -100'000) : score.points();
}

std::string option_feature(const OptionSpec& option) {
    using Kind = OptionSpec::Kind;
    switch (option.kind) {
        case Kind::Check: return option.default_value == "true" ? "-check 1" : "-check 0";
        case Kind::Spin:
            return fmt::format("-spin {} {} {}", option.default_value, option.min, option.max);
        case Kind::Button: return "-button";
        case Kind::Text: return fmt::format("-string {}", option.default_value);
        case Kind::Combo: break;
    }
    std::string choices;
    for (const std::string_view choice : option.choices) {
        choices += fmt::format("{}{}{}", choices.empty() ? "" : " /// ",
                               choice == option.default_value ? "*" : "", choice);
    }
    return "-combo " + choices;
}

class Xboard final : public Protocol {
public:
    explicit Xboard(Context& context) : context_{context}, runner_{context.runner} {}

    [[nodiscard]] Priority priority_of(std::string_view command) const override {
        // Analysis and pondering are endless, and execute() ends them where it must.
        if (runner_.is_endless()) {
            return command == "quit" ? Priority::Cancel : Priority::Immediate;
        }
        if (is_among(command,
                     {"quit", "new", "force", "result", "setboard", "undo", "remove", "analyze"})) {
            return Priority::Cancel;
        }
        return command == "?" ? Priority::Stop : Priority::Patient;
    }

    void execute(Words words) override {
        const std::string_view command =
            Move::parse(words.peek()) ? std::string_view{"usermove"} : words.take();
        if (execute_in_passing(command, words)) {
            return;
        }
        runner_.cancel();
        if (!execute_on_game(command, words) && !execute_on_engine(command, words)) {
            refuse("unknown command");
        }
        resume_analysis();
    }

    void report_refusal(Words words, std::string_view cause) override {
        if (words.peek() == "setboard") {
            runner_.cancel();
            position_refused_ = true;
            context_.say(fmt::format("tellusererror Illegal position: {}", cause));
            return;
        }
        context_.say(fmt::format("Error ({}): {}", cause, unquoted(words.take_rest())));
        resume_analysis();
    }

private:
    static std::string unquoted(std::string_view text) { return printable(text, kLongestQuote); }

    /// The commands that leave analysis and pondering running.
    bool execute_in_passing(std::string_view command, Words& words) {
        if (command == "protover") {
            list_features();
        } else if (command == "ping") {
            context_.say("pong " + unquoted(words.take_rest()));
        } else if (command == "post" || command == "nopost") {
            posting_ = command == "post";
        } else if (command == "hard") {
            may_ponder_ = true;
        } else if (command == ".") {
            const Report report = runner_.progress();
            context_.say(fmt::format("stat01: {} {} {} 0 0", milliseconds_of(report) / 10,
                                     report.nodes, report.depth));
        } else if (command == "hint") {
            const Move hint = analysing_ ? runner_.progress().best_move() : expected_reply_;
            if (hint) {
                context_.say("Hint: " + hint.text());
            }
        } else if (command == "draw") {
            if (!position_refused_ && accepts_draw(game_, latest_score_)) {
                context_.say("offer draw");
            }
        } else if (clock_.read(command, words)) {
            level_ply_ = command == "level" ? game_.moves().size() : level_ply_;
        } else {
            return is_among(command, {"xboard", "accepted", "rejected", "otim", "random",
                                      "computer", "name", "rating", "ics", "bk", "?", "quit"});
        }
        return true;
    }

    bool execute_on_game(std::string_view command, Words& words) {
        if (command == "new") {
            set_game(Game{});
            engine_side_ = Colour::Black;
            clock_.new_game();
            runner_.engine().new_game();
        } else if (command == "setboard") {
            set_game(Game::from_fen(words.take_rest()));
        } else if (command == "usermove") {
            if (play_for_user(words.take()) && !analysing_ && engine_side_) {
                continue_game();
            }
        } else if (command == "undo" || command == "remove") {
            take_back(command == "undo" ? 1 : 2);
        } else if (command == "force" || command == "result") {
            engine_side_.reset();
        } else if (command == "playother") {
            engine_side_ = opposite(game().position().side_to_move());
        } else if (command == "go") {
            engine_side_ = game().position().side_to_move();
            analysing_ = false;
            continue_game();
        } else if (command == "analyze" || command == "exit") {
            analysing_ = command == "analyze";
            engine_side_.reset();
        } else if (command == "exclude" || command == "include") {
            exclude(words.take(), command == "exclude");
        } else {
            return false;
        }
        return true;
    }

    bool execute_on_engine(std::string_view command, Words& words) {
        if (command == "variant") {
            if (words.take() != "xiangqi") {
                refuse("unsupported variant");
            }
        } else if (command == "easy") {
            may_ponder_ = false;
        } else if (command == "memory" || command == "cores") {
            set_common_option(context_, command == "memory" ? "Hash" : "Threads", words.take());
        } else if (command == "option") {
            const std::string_view text = words.take_rest();
            const std::size_t equals = std::min(text.find('='), text.size());
            if (!set_common_option(context_, text.substr(0, equals),
                                   text.substr(std::min(equals + 1, text.size())))) {
                refuse("unknown option");
            }
        } else {
            return false;
        }
        return true;
    }

    void list_features() const {
        context_.say(fmt::format(
            "feature myname=\"Chuhe {}\" variants=\"xiangqi\" setboard=1 usermove=1 ping=1 "
            "playother=1 analyze=1 exclude=1 memory=1 smp=1 debug=1 colors=0 nps=0 sigint=0 "
            "sigterm=0",
            version()));
        for (const OptionSpec& option : common_options()) {
            // These two have commands of their own.
            if (option.name != "Hash" && option.name != "Threads") {
                context_.say(
                    fmt::format("feature option=\"{} {}\"", option.name, option_feature(option)));
            }
        }
        context_.say("feature done=1");
    }

    /// Throws InputError if the last position sent was refused.
    Game& game() {
        if (position_refused_) {
            refuse("the last position was refused");
        }
        game_.set_rules(context_.rules);
        return game_;
    }

    void set_game(const Game& game) {
        game_ = game;
        position_refused_ = false;
        latest_score_ = Score::draw();
        on_position_changed();
    }

    [[nodiscard]] std::size_t moves_on_clock() const {
        return (game_.moves().size() - level_ply_) / 2;
    }

    void on_position_changed() {
        level_ply_ = std::min(level_ply_, game_.moves().size());
        excluded_.clear();
        expected_reply_ = Move{};
    }

    bool play_for_user(std::string_view text) {
        try {
            game().play(Coordinates{}.read(text));
        } catch (const InputError& error) {
            context_.say(fmt::format("# {}", error.what()));
            context_.say("Illegal move: " + unquoted(text));
            return false;
        }
        on_position_changed();
        return true;
    }

    void take_back(std::size_t plies) {
        if (game().moves().size() < plies) {
            refuse("there are too few moves to take back");
        }
        game_.cut_to(game_.moves().size() - plies);
        on_position_changed();
    }

    void exclude(std::string_view text, bool excluded) {
        const Move named = text == "all" ? Move{} : Coordinates{}.read(text);
        for (const Move move : legal_moves(game().position())) {
            if (!named || move == named) {
                std::erase(excluded_, move);
                if (excluded) {
                    excluded_.push_back(move);
                }
            }
        }
    }

    /// XBoard forfeits a claim that its own referee does not share, so only a side without moves is
    /// declared beaten. Other verdicts are left to the GUI, and play goes on until it ends it.
    bool claim_if_mated() {
        if (has_legal_move(game_.position())) {
            return false;
        }
        const Verdict verdict = game_.verdict();
        const bool red = verdict.result == Result::RedWins;
        context_.say(fmt::format("{} {{{} wins by {}}}", red ? "1-0" : "0-1", red ? "Red" : "Black",
                                 name_of(verdict.reason)));
        return true;
    }

    void continue_game() {
        if (claim_if_mated() || engine_side_ != game().position().side_to_move()) {
            return;
        }
        if (game_.moves().size() >= Game::kMaxPlies) {
            refuse("a game holds at most {} plies", Game::kMaxPlies);
        }
        runner_.start(
            game_, clock_.limits(moves_on_clock()),
            [this](const Report& report) { post(report, posting_, Move{}); },
            [this](const Report& report) { make_move(report); });
    }

    void make_move(const Report& report) {
        for (const std::string& remark : report.remarks) {
            context_.say("# " + remark);
        }
        const Report shown = runner_.progress();
        post(report, posting_ && shown.best_move() != report.best_move(), Move{});
        clock_.charge(Milliseconds{milliseconds_of(report)}, moves_on_clock());
        game_.play(report.best_move());
        on_position_changed();
        latest_score_ = report.score();
        expected_reply_ = report.ponder_move();

        const Verdict verdict = game_.verdict();
        if (verdict.is_over()) {
            context_.say("# " + verdict.explanation);
        }
        // Before the move, an offer is a claim if the GUI agrees, and harmless if it does not.
        if (verdict.result == Result::Draw) {
            context_.say("offer draw");
        }
        context_.say("move " + report.best_move().text());
        if (!claim_if_mated()) {
            ponder();
        }
    }

    /// Searches the expected position for the sake of the hash table. The real search starts afresh
    /// from the table, with the clock that the GUI sends just before the move.
    void ponder() {
        if (!may_ponder_ || !expected_reply_ || game_.moves().size() >= Game::kMaxPlies) {
            return;
        }
        Game expected = game_;
        expected.play(expected_reply_);
        runner_.start(
            expected, {.infinite = true},
            [this, reply = expected_reply_](const Report& report) {
                post(report, posting_, reply);
            },
            [](const Report& /*report*/) {});
    }

    void resume_analysis() {
        if (!analysing_ || position_refused_ || runner_.is_busy()) {
            return;
        }
        if (const Verdict verdict = game().verdict(); verdict.is_over()) {
            context_.say("# " + verdict.explanation);
        }
        runner_.start(
            game_, {.infinite = true, .banned_moves = excluded_},
            [this](const Report& report) { post(report, true, Move{}); },
            [](const Report& /*report*/) {});
    }

    /// Called on the search's thread too.
    void post(const Report& report, bool wanted, Move pondered) const {
        if (!wanted) {
            return;
        }
        for (const Variation& line : report.lines) {
            context_.say(fmt::format("{} {} {} {} {}{}", report.depth, xboard_points(line.score),
                                     milliseconds_of(report) / 10, report.nodes,
                                     pondered ? "(" + pondered.text() + ") " : "",
                                     Coordinates{}.text(line.moves)));
        }
    }

    Context& context_;
    SearchRunner& runner_;
    Game game_;
    bool position_refused_ = false;
    XboardClock clock_;
    /// Where the time control began.
    std::size_t level_ply_ = 0;
    /// Nobody, in force mode.
    std::optional<Colour> engine_side_ = Colour::Black;
    bool analysing_ = false;
    bool may_ponder_ = false;
    std::atomic<bool> posting_ = false;
    std::vector<Move> excluded_;
    Move expected_reply_{};
    Score latest_score_;
};

}  // namespace

std::unique_ptr<Protocol> make_xboard(Context& context) {
    return std::make_unique<Xboard>(context);
}

}  // namespace chuhe::protocol
