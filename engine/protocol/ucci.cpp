// UCCI 3.0.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "bitboard/movegen.h"
#include "engine/protocol/ucci_score.h"
#include "engine/protocol/uci_family.h"

namespace chuhe::protocol {
namespace {

/// The engine's options that UCCI has standard names for.
struct OwnName {
    std::string_view engine;
    std::string_view ucci;
};
constexpr std::array kOwnNames{OwnName{"Hash", "hashsize"}, OwnName{"OwnBook", "usebook"},
                               OwnName{"BookFile", "bookfiles"},
                               OwnName{"TablebasePath", "egtbpaths"}};

std::string_view renamed(std::string_view name, std::string_view OwnName::* from,
                         std::string_view OwnName::* to) {
    const auto* const found = std::ranges::find(kOwnNames, name, from);
    return found != kOwnNames.end() ? found->*to : name;
}

class Ucci final : public UciFamily {
public:
    explicit Ucci(Context& context) : UciFamily{context, Dialect::Ucci} {}

    [[nodiscard]] Priority priority_of(std::string_view command) const override {
        return command == "probe" ? Priority::Immediate : UciFamily::priority_of(command);
    }

private:
    bool execute_own(std::string_view command, Words& words) override {
        if (command == "ucci") {
            introduce(offered_options());
        } else if (command == "setoption") {
            // GUIs that know both protocols sometimes use UCI's wording.
            const std::string_view name =
                words.accept("name") ? words.take_until("value") : words.take();
            set_option(option_key(name), words.take_rest());
        } else if (command == "newgame" || command == "ucinewgame") {
            set_option("newgame", "");
        } else if (command == "banmoves") {
            ban(words);
        } else if (command == "go") {
            go(words);
        } else if (command == "ponderhit") {
            draw_offered_ = words.accept("draw");
            context().runner.ponder_hit();
        } else if (command == "probe") {
            probe(read_game(words).position());
        } else if (command == "stop") {
            context().say("nobestmove");
        } else if (command == "quit") {
            context().say("bye");
        } else {
            return false;
        }
        return true;
    }

    static std::vector<OptionSpec> offered_options() {
        using enum OptionSpec::Kind;
        std::vector<OptionSpec> options{{"usemillisec", Check, "true"},
                                        {"batch", Check, "false"},
                                        {"ponder", Check, "false"},
                                        {"newgame", Button}};
        for (OptionSpec& option : common_options()) {
            option.name = renamed(option.name, &OwnName::engine, &OwnName::ucci);
            options.push_back(std::move(option));
        }
        return options;
    }

    /// Unknown names pass in silence: GUIs send their own settings whatever was listed.
    void set_option(const std::string& key, std::string_view value) {
        const bool automatic = value == "0";
        if (key == "usemillisec") {
            unit_ = read_switch(value, key) ? Milliseconds{1} : std::chrono::seconds{1};
        } else if (key == "batch") {
            batch_ = read_switch(value, key);
        } else if (key == "newgame") {
            context().runner.engine().new_game();
            found_ = {};
        } else if (key == "hashsize" && automatic) {
            set_common_option(context(), "Hash", find_option("Hash")->default_value);
        } else if (key == "threads" && automatic) {
            const auto cores = static_cast<int>(std::thread::hardware_concurrency());
            set_common_option(context(), key, std::to_string(std::clamp(cores, 1, kMaxThreads)));
        } else {
            set_common_option(context(), renamed(key, &OwnName::ucci, &OwnName::engine), value);
        }
    }

    void on_new_position() override { banned_.clear(); }

    void ban(Words& words) {
        std::vector<Move> banned;
        while (!words.empty()) {
            const Move move = coordinates().read(words.take());
            if (is_legal(game().position(), move)) {
                banned.push_back(move);
            }
        }
        banned_ = std::move(banned);
    }

    void go(const Words& words) {
        GoCommand go = read_go(words, game().position(), coordinates(), unit_);
        SearchRunner& runner = context().runner;
        if (go.wants_static_score) {
            const Score score = runner.engine().evaluate(game().position());
            context().say(fmt::format("info depth 0 score {}", ucci_points(score)));
            context().say("nobestmove");
            return;
        }
        go.limits.banned_moves = banned_;
        draw_offered_ = go.draw_offered;
        searched_key_ = game().position().key();
        search(go);
        if (batch_ && !runner.is_endless()) {
            runner.wait();
        }
    }

    void probe(const Position& position) const {
        const SearchRunner& runner = context().runner;
        const Report known = runner.is_busy() ? runner.progress() : found_;
        if (!known.best_move() || searched_key_ != position.key()) {
            context().say("pophash");
            return;
        }
        context().say(
            fmt::format("pophash bestmove {0} lowerbound {1} depth {2} upperbound {1} depth {2}",
                        known.best_move().text(), ucci_points(known.score()), known.depth));
    }

    [[nodiscard]] std::string info_line(const Report& report, std::size_t index) const override {
        if (report.lines.empty()) {
            return fmt::format("info depth 0 score {}", ucci_points(report.score()));
        }
        const Variation& line = report.lines[index];
        return fmt::format("info depth {} score {} time {} nodes {} nps {} pv {}", report.depth,
                           ucci_points(line.score), milliseconds_of(report), report.nodes,
                           report.nodes_per_second(), coordinates().text(line.moves));
    }

    [[nodiscard]] std::string conclude(const Report& report) override {
        found_ = report;
        return draw_offered_ && accepts_draw(game(), report.score()) ? " draw" : "";
    }

    Milliseconds unit_{1};
    bool batch_ = false;
    bool draw_offered_ = false;
    std::vector<Move> banned_;
    /// The latest search, for `probe`.
    Key searched_key_ = 0;
    Report found_;
};

}  // namespace

std::unique_ptr<Protocol> make_ucci(Context& context) {
    return std::make_unique<Ucci>(context);
}

}  // namespace chuhe::protocol
