#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "tools/clients/client.h"

namespace chuhe::clients {

/// An XBoard engine keeps the game itself. We leave it in force mode, hand it the moves that it has
/// not seen, and say `go` for each move of its own.
class XBoardClient final : public Client {
public:
    XBoardClient(const EngineProgram& program, const Watcher& watcher);

    void set_options(const OptionValues& options) override;
    void new_game() override { plies_known_.reset(); }
    void end_game(Result result, std::string_view reason) override;
    [[nodiscard]] bool can_play_again() const override { return has_feature("reuse"); }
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
    void synchronise(std::string lines);

    [[nodiscard]] std::string go_command(const Game& game, const Request& request) override;
    [[nodiscard]] std::string_view stop_command() const override { return "?"; }
    [[nodiscard]] bool hear(const Game& game, Words words, Reply& reply) override;

    std::map<std::string, std::string, std::less<>> features_{{"reuse", "1"}};
    int pings_ = 0;
    /// How much of the game the engine has on its board. Empty if it has none.
    std::optional<std::size_t> plies_known_;
    bool level_is_set_ = false;
    /// The request being answered, and whether it has been put a second time.
    Request request_;
    bool asked_again_ = false;
};

}  // namespace chuhe::clients
