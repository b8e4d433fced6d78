// UCI, as Xiangqi engines speak it.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "engine/protocol/uci_family.h"
#include "eval/wdl.h"
#include "support/refuse.h"

namespace chuhe::protocol {
namespace {

class Uci final : public UciFamily {
public:
    explicit Uci(Context& context) : UciFamily{context, Dialect::Uci} {}

    /// UCI asks that unknown words before a command be passed over.
    [[nodiscard]] std::string_view from_command(std::string_view line) const override {
        constexpr std::array<std::string_view, 11> kCommands{
            "uci",      "debug", "isready", "setoption", "register", "ucinewgame",
            "position", "go",    "stop",    "ponderhit", "quit"};
        // Ours count only at the start: `d` and `fen` could be anything further on.
        constexpr std::array<std::string_view, 5> kOwnCommands{"fen", "startpos", "d", "eval",
                                                               "bench"};
        const std::vector<std::string_view> words = split_words(line);
        const auto command = std::ranges::find_first_of(words, kCommands);
        return command == words.end() || std::ranges::count(kOwnCommands, words.front()) > 0
                   ? line
                   : std::string_view{command->begin(), line.end()};
    }

private:
    bool execute_own(std::string_view command, Words& words) override {
        if (command == "uci" || command == "ucicyclone") {
            introduce(offered_options());
        } else if (command == "setoption") {
            set_option(words);
        } else if (command == "ucinewgame") {
            context().runner.engine().new_game();
        } else if (command == "go") {
            search(read_go(words, game().position(), coordinates(), Milliseconds{1}));
        } else if (command == "ponderhit") {
            context().runner.ponder_hit();
        } else {
            return command == "stop" || command == "quit" || command == "debug" ||
                   command == "register";
        }
        return true;
    }

    static std::vector<OptionSpec> offered_options() {
        using enum OptionSpec::Kind;
        std::vector<OptionSpec> options = common_options();
        options.insert(options.end(), {{"Ponder", Check, "false"},
                                       {"Rank Base", Spin, "0", 0, 1},
                                       {"UCI_ShowWDL", Check, "false"},
                                       {"UCI_Variant", Combo, "xiangqi", 0, 0, {"xiangqi"}}});
        return options;
    }

    void set_option(Words& words) {
        if (!words.accept("name")) {
            refuse("expected 'setoption name NAME value VALUE'");
        }
        const std::string_view name = words.take_until("value");
        const std::string_view value = words.take_rest();
        const std::string key = option_key(name);
        if (key == "rankbase") {
            set_coordinates({.rank_base = read_whole(value, 0, 1, "Rank Base")});
        } else if (key == "uci_variant") {
            static_cast<void>(read_choice(value, {"xiangqi"}, "UCI_Variant"));
        } else if (key == "uci_showwdl") {
            shows_wdl_ = read_switch(value, "UCI_ShowWDL");
        } else if (key == "ponder") {
            // It only tells the GUI that `go ponder` is understood.
            static_cast<void>(read_switch(value, "Ponder"));
        } else if (!set_common_option(context(), name, value)) {
            remark("ignoring the unknown option " + in_quotes(name));
        }
    }

    [[nodiscard]] std::string info_line(const Report& report, std::size_t index) const override {
        if (report.lines.empty()) {
            return "info depth 0 score mate 0";
        }
        const Variation& line = report.lines[index];
        const std::optional<int> mate = line.score.moves_to_mate();
        return fmt::format(
            "info depth {} seldepth {} multipv {} score {} {}{}{} nodes {} nps {} hashfull {} "
            "tbhits {} time {} pv {}",
            report.depth, report.selective_depth, index + 1, mate ? "mate" : "cp",
            mate.value_or(line.score.points()), line.is_lower_bound ? " lowerbound" : "",
            shows_wdl_ ? wdl_field(line.score) : "", report.nodes, report.nodes_per_second(),
            report.table_fill, report.tablebase_hits, milliseconds_of(report),
            coordinates().text(line.moves));
    }

    /// In thousandths.
    [[nodiscard]] std::string wdl_field(Score score) const {
        const Wdl wdl = WdlModel{}(score, position());
        const long win = std::lround(1000 * wdl.win);
        const long loss = std::min(std::lround(1000 * wdl.loss), 1000 - win);
        return fmt::format(" wdl {} {} {}", win, 1000 - win - loss, loss);
    }

    /// The search's thread reads it.
    std::atomic<bool> shows_wdl_ = false;
};

}  // namespace

std::unique_ptr<Protocol> make_uci(Context& context) {
    return std::make_unique<Uci>(context);
}

}  // namespace chuhe::protocol
