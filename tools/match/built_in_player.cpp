#include "tools/match/built_in_player.h"

#include <fmt/format.h>

#include <utility>

#include "support/text.h"
#include "tools/clients/uci_client.h"

namespace chuhe::match {

BuiltInPlayer::BuiltInPlayer(const clients::OptionValues& options, clients::Watcher watcher)
    : watcher_{std::move(watcher)} {
    set_options(options);
}

std::optional<clients::ListedOption> BuiltInPlayer::listed(std::string_view name) const {
    const OptionSpec* const option = find_option(name);
    if (option == nullptr || option->kind != OptionSpec::Kind::Spin) {
        return std::nullopt;
    }
    return clients::ListedOption{.name = std::string{option->name},
                                 .start = parse_integer<long long>(option->default_value),
                                 .min = option->min,
                                 .max = option->max};
}

void BuiltInPlayer::set_options(const clients::OptionValues& options) {
    for (const auto& [name, value] : options) {
        engine_.set_option(name, value);
    }
}

clients::Reply BuiltInPlayer::think(const Game& game, const clients::Request& request) {
    if (watcher_.on_traffic) {
        watcher_.on_traffic(clients::Traffic::Sent, "position fen " + game.fen());
        watcher_.on_traffic(clients::Traffic::Sent, clients::uci_go_command(game, request));
    }
    const auto start = std::chrono::steady_clock::now();
    const Report report = engine_.search(game, request.limits, {}, watcher_.stop);
    const auto time =
        std::chrono::ceil<clients::Microseconds>(std::chrono::steady_clock::now() - start);
    if (watcher_.stop.stop_requested()) {
        throw clients::Interrupted{};
    }
    const Move move = report.best_move();
    if (watcher_.on_traffic) {
        watcher_.on_traffic(clients::Traffic::Received,
                            fmt::format("info depth {} score cp {} nodes {}", report.depth,
                                        report.score().points(), report.nodes));
        watcher_.on_traffic(clients::Traffic::Received, "bestmove " + move.text());
    }
    return {.move = move,
            .text = move.text(),
            .thought = {.score = report.score(), .depth = report.depth, .time = time}};
}

}  // namespace chuhe::match
