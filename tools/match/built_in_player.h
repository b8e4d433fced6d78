#pragma once

#include "engine/engine.h"
#include "records/books/open.h"
#include "tools/clients/client.h"

namespace chuhe::match {

/// Chuhe itself, searching on the caller's thread. Its traffic is reported in the words of UCI.
class BuiltInPlayer final : public clients::Player {
public:
    /// Throws InputError for a bad option.
    BuiltInPlayer(const clients::OptionValues& options, clients::Watcher watcher);

    [[nodiscard]] std::optional<clients::ListedOption> listed(std::string_view name) const override;
    void set_options(const clients::OptionValues& options) override;
    void new_game() override { engine_.new_game(); }
    [[nodiscard]] clients::Reply think(const Game& game, const clients::Request& request) override;

private:
    Engine engine_{open_books};
    clients::Watcher watcher_;
};

}  // namespace chuhe::match
