#include "search/endgame_oracle.h"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>

#include "bitboard/movegen.h"

namespace chuhe {
namespace {

/// A position with its move clock: the plies since the last capture.
struct Clocked {
    Position position;
    int clock = 0;

    [[nodiscard]] Clocked after(Move move) const {
        Clocked next = *this;
        next.clock = next.position.make(move).captured ? 0 : clock + 1;
        return next;
    }
};

/// Near the move limit a table's shortest mate may come too late, and the real one goes by an
/// earlier capture. This minimax search finds it. It is small, since the table's distances cut off
/// every move that wastes time, and every line that the clock no longer threatens.
class MateAgainstClock {
public:
    MateAgainstClock(const tablebase::Tablebases& tables, int limit)
        : tables_{tables}, limit_{limit} {}

    /// The next move of a mate within `plies`: the winner's fastest, or the loser's slowest. It is
    /// null if the table's own line will do, or if no mate was found.
    Move next_move(const Clocked& now, int plies) {
        if (!mates(now, plies) || is_in_time(now, *tables_.probe(now.position))) {
            return {};
        }
        while (mates(now, plies - 2)) {
            plies -= 2;
        }
        for (const Move move : legal_moves(now.position)) {
            const Clocked next = now.after(move);
            if (mates(next, plies - 1) && !mates(next, plies - 3)) {
                return move;
            }
        }
        return {};
    }

private:
    /// So that reporting a line never takes more than some milliseconds.
    static constexpr std::size_t kMostPositions = 5000;

    [[nodiscard]] bool is_in_time(const Clocked& now, tablebase::Dtm dtm) const {
        return limit_ == 0 || now.clock + dtm.plies() <= limit_;
    }

    /// Whether a mate within `plies` is forced. The side to move is the winner if they are odd.
    bool mates(const Clocked& now, int plies) {
        const tablebase::Dtm dtm = tables_.probe(now.position).value_or(tablebase::Dtm{});
        if (dtm.is_draw() || dtm.plies() > plies || (plies - dtm.plies()) % 2 != 0) {
            return false;
        }
        if (is_in_time(now, dtm)) {
            return true;
        }
        const std::tuple question{now.position.key(), now.clock, plies};
        if (const auto known = answers_.find(question); known != answers_.end()) {
            return known->second;
        }
        if (now.clock >= limit_ || answers_.size() >= kMostPositions) {
            return false;
        }
        const MoveList moves = legal_moves(now.position);
        const auto leads_to_mate = [&](Move move) { return mates(now.after(move), plies - 1); };
        return answers_[question] = dtm.is_win() ? std::ranges::any_of(moves, leads_to_mate)
                                                 : std::ranges::all_of(moves, leads_to_mate);
    }

    const tablebase::Tablebases& tables_;
    int limit_;
    std::map<std::tuple<Key, int, int>, bool> answers_;
};

}  // namespace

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

void EndgameOracle::complete(Variation& line, const Path& root) const {
    if (tables_ == nullptr || !line.score.is_mate()) {
        return;
    }
    Clocked now{root.position(), root.history().clock()};
    for (const Move move : line.moves) {
        now = now.after(move);
    }
    MateAgainstClock search{*tables_, root.rules().move_limit};
    while (const Move move = search.next_move(
               now, line.score.plies_to_mate() - static_cast<int>(line.moves.size()))) {
        line.moves.push_back(move);
        now = now.after(move);
    }
    const std::vector<Move> rest = tables_->line(now.position);
    if (std::ssize(line.moves) + std::ssize(rest) <= line.score.plies_to_mate()) {
        line.moves.insert(line.moves.end(), rest.begin(), rest.end());
    }
}

}  // namespace chuhe
