#include "tools/match/built_in_player.h"

#include <fmt/core.h>

#include <utility>

#include "tools/match/uci_client.h"

namespace chuhe::match {

BuiltInPlayer::BuiltInPlayer(const OptionValues& options, Watcher watcher)
    : watcher_{std::move(watcher)} {
    for (const auto& [name, value] : options) {
        engine_.set_option(name, value);
    }
}

Reply BuiltInPlayer::think(const Game& game, const Request& request) {
    if (watcher_.on_traffic) {
        watcher_.on_traffic(Traffic::Sent, "position fen " + game.fen());
        watcher_.on_traffic(Traffic::Sent, uci_go_command(game, request));
    }
    const auto start = std::chrono::steady_clock::now();
    const Report report = engine_.search(game, request.limits, {}, watcher_.stop);
    const auto time = std::chrono::ceil<Microseconds>(std::chrono::steady_clock::now() - start);
    if (watcher_.stop.stop_requested()) {
        throw Interrupted{};
    }
    const Move move = report.best_move();
    if (watcher_.on_traffic) {
        watcher_.on_traffic(Traffic::Received,
                            fmt::format("info depth {} score cp {} nodes {}", report.depth,
                                        report.score().points(), report.nodes));
        watcher_.on_traffic(Traffic::Received, "bestmove " + move.text());
    }
    return {.move = move,
            .text = move.text(),
            .thought = {.score = report.score(), .depth = report.depth, .time = time}};
}

}  // namespace chuhe::match
