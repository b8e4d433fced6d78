#pragma once

#include "engine/engine.h"
#include "tools/match/client.h"

namespace chuhe::match {

/// Chuhe itself, searching on the caller's thread. Its traffic is reported in the words of UCI.
class BuiltInPlayer final : public Player {
public:
    /// Throws InputError for a bad option.
    BuiltInPlayer(const OptionValues& options, Watcher watcher);

    void new_game() override { engine_.new_game(); }
    [[nodiscard]] Reply think(const Game& game, const Request& request) override;

private:
    Engine engine_;
    Watcher watcher_;
};

}  // namespace chuhe::match
