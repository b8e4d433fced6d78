#pragma once

#include "tools/clients/client.h"

namespace chuhe::clients {

/// An XBoard engine keeps the game itself. We leave it in force mode, hand it the moves that it has
/// not seen, and say `go` for each move of its own.
class XBoardClient final : public Client {
public:
    XBoardClient(const EngineProgram& program, const Watcher& watcher);

    void new_game() override { plies_known_.reset(); }
    [[nodiscard]] bool end_game(Result result, std::string_view reason) override;
    void set_position(const Game& game) override;
    [[nodiscard]] bool can_count_nodes() const override { return has_feature("nps"); }

private:
    void read_features();
    void read_feature_line(std::string_view line);
    [[nodiscard]] bool has_feature(std::string_view name) const;

    /// The commands that start a game in force mode.
    [[nodiscard]] std::string set_up(const Position& position, MoveCounters counters);
    [[nodiscard]] std::string edit_commands(const Position& position) const;
    /// On a new line.
    [[nodiscard]] std::string move_command(Move move) const;

    std::deque<std::string> synchronise(const std::string& lines) override;
    [[nodiscard]] std::string option_command(const ListedOption& option,
                                             const std::string& value) const override;
    [[nodiscard]] std::string go_command(const Game& game, const Limits& limits) override;
    [[nodiscard]] std::string_view stop_command() const override { return "?"; }
    [[nodiscard]] Info hear(const Game& game, const Limits& limits, Words words) override;

    std::map<std::string, std::string, std::less<>> features_{{"reuse", "1"}};
    int pings_ = 0;
    /// How much of the game the engine has on its board. Empty if it has none.
    std::optional<std::size_t> plies_known_;
    bool level_is_set_ = false;
    /// Whether this move has been asked for a second time.
    bool asked_again_ = false;
};

}  // namespace chuhe::clients
