#pragma once

#include "tools/clients/client.h"

namespace chuhe::clients {

/// UCI, and UCCI, which differs from it in a few words and units.
class UciClient final : public Client {
public:
    UciClient(const EngineProgram& program, const Watcher& watcher);

    void new_game() override { synchronise(is_ucci_ ? "setoption newgame" : "ucinewgame"); }
    void set_position(const Game& game) override;

private:
    void read_option(Words words);
    [[nodiscard]] Info read_info(Words words) const;

    std::deque<std::string> synchronise(const std::string& lines) override;
    [[nodiscard]] std::string option_command(const ListedOption& option,
                                             const std::string& value) const override;
    [[nodiscard]] std::string go_command(const Game& game, const Limits& limits) override;
    [[nodiscard]] std::string_view stop_command() const override { return "stop"; }
    [[nodiscard]] Info hear(const Game& game, const Limits& limits, Words words) override;

    bool is_ucci_;
    /// A UCI engine that also speaks UCCI keeps its own units of time and score.
    bool is_uci_at_heart_ = true;
    Milliseconds time_unit_{1};
};

[[nodiscard]] std::string uci_go_command(Colour mover, const Limits& limits,
                                         const std::optional<TimeLeft>& opponent_clock);

}  // namespace chuhe::clients
