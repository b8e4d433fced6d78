#pragma once

#include <optional>
#include <vector>

#include "search/path.h"
#include "search/report.h"
#include "search/tablebase/tablebases.h"

namespace chuhe {

/// What the tablebases mean for the positions of one search. A table knows nothing of the move
/// clock or of the game so far, and they come first: its mate counts only if neither can cut it
/// off.
class EndgameOracle {
public:
    struct Answer {
        tablebase::Dtm dtm;
        /// If not, `dtm` still says who cannot lose, and that no mate is shorter.
        bool is_exact = true;
        /// What stands in for an evaluation if it is not exact.
        Score estimate{};
    };

    EndgameOracle() = default;
    /// `tables` may be null.
    EndgameOracle(const tablebase::Tablebases* tables, const Path& root);

    /// A quick test that ask() is worth a call.
    [[nodiscard]] bool may_know(const Path& path) const {
        return tables_ != nullptr && tablebase::armed_side(path.position());
    }
    /// For the position at the end of `path`, which is `ply` plies from the root.
    [[nodiscard]] std::optional<Answer> ask(const Path& path, int ply) const {
        return may_know(path) ? look_up(path, ply) : std::nullopt;
    }

    /// Plays out a mate whose line from `root` ends in a table, within the move limit.
    void complete(Variation& line, const Path& root) const;

private:
    [[nodiscard]] std::optional<Answer> look_up(const Path& path, int ply) const;

    const tablebase::Tablebases* tables_ = nullptr;
    /// The shortest distance to mate among the positions that the game has had twice. A longer mate
    /// might lead through that one for the third time.
    int safe_plies_ = tablebase::Dtm::kMostPlies;
};

}  // namespace chuhe
