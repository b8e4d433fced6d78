#include "search/endgame_oracle.h"

#include <algorithm>
#include <span>

namespace chuhe {

EndgameOracle::EndgameOracle(const tablebase::Tablebases* tables, const Path& root)
    : tables_{tables} {
    if (tables == nullptr || !tablebase::armed_side(root.position())) {
        return;
    }
    const History& history = root.history();
    Position position = root.position();
    for (std::span plies = history.last(history.last(1)[0].reversible + 1U); plies.size() > 1;
         plies = plies.first(plies.size() - 1)) {
        if (std::ranges::count(plies, position.key(), &Ply::key) > 1) {
            const tablebase::Dtm dtm = tables->probe(position).value_or(tablebase::Dtm{});
            safe_plies_ = dtm.is_draw() ? safe_plies_ : std::min(safe_plies_, dtm.plies());
        }
        position.unmake(plies.back().change);
    }
}

std::optional<EndgameOracle::Answer> EndgameOracle::look_up(const Path& path, int ply) const {
    const std::optional<tablebase::Dtm> dtm = tables_->probe(path.position());
    if (!dtm || dtm->is_draw()) {
        return dtm ? std::optional{Answer{}} : std::nullopt;
    }
    const Ply& now = path.history().last(1)[0];
    const bool may_repeat = dtm->plies() > safe_plies_ && now.reversible >= ply;
    const int limit = path.rules().move_limit;
    const int excess = limit > 0 ? std::max(now.clock + dtm->plies() - limit, 0) : 0;
    // A capture on the way may yet reset the clock. Until one is in sight, the winner does best to
    // waste no move, and this lead rewards that.
    constexpr int kLead = 500;
    const Score lead{std::max(kLead - excess - dtm->plies(), 1)};
    return Answer{*dtm, !may_repeat && excess == 0, dtm->is_win() ? lead : -lead};
}

void EndgameOracle::complete(Variation& line, const Position& root) const {
    if (tables_ == nullptr || !line.score.is_mate()) {
        return;
    }
    Position position = root;
    for (const Move move : line.moves) {
        position.make(move);
    }
    const std::vector<Move> rest = tables_->line(position);
    if (std::ssize(line.moves) + std::ssize(rest) <= line.score.plies_to_mate()) {
        line.moves.insert(line.moves.end(), rest.begin(), rest.end());
    }
}

}  // namespace chuhe
