#pragma once

#include <cstdint>
#include <optional>

#include "search/report.h"
#include "search/shared_search.h"

namespace chuhe {

/// Asks the solver, between a search's iterations, for a mate by checks alone. A long run of checks
/// with sacrifices lies far past the search's reach, and within the solver's. Most positions have
/// so few checks that asking costs nothing.
class MateScout {
public:
    void start_search();
    /// A mate with its whole line. It looks only when the search has doubled its nodes. The
    /// solver's nodes go on `counter`.
    [[nodiscard]] std::optional<Variation> look(const SharedSearch& shared, NodeCounter& counter);
    /// The search has a mate after so many nodes. Even if it found that by itself, the next one
    /// may not, so that is begun with a look.
    void note_mate(std::uint64_t nodes);

private:
    std::uint64_t next_look_ = 0;
    /// What the last search's proof cost. That much is spent at once on the next move, for a mating
    /// attack that has given up pieces must not be dropped halfway.
    std::uint64_t last_proof_nodes_ = 0;
};

}  // namespace chuhe
