#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <stop_token>

#include "tools/boards/contestant.h"
#include "tools/perft/count_table.h"
#include "tools/perft/overflow.h"

namespace chuhe::deep_perft {

/// How to count.
struct Method {
    /// Null for chuhe::perft(), or, without bulk counting, for the production board.
    const boards::Contestant* board = nullptr;
    bool bulk = true;
    /// Whether to fill every field of a LeafStats, or only its nodes.
    bool stats = false;
    std::size_t hash_megabytes = 0;
};

/// The fields of a LeafStats that are counted with or without stats.
[[nodiscard]] constexpr std::span<const boards::LeafStatField> counted_fields(bool stats) {
    return std::span{boards::kLeafStatFields}.first(stats ? boards::kLeafStatFields.size() : 1);
}

/// Counts trees. It walks their upper plies itself, to use the hash table and to hear a stop
/// request, and hands the last few to perft() or to a board. Any number of threads may share one.
class Counter {
public:
    /// Throws InputError if the hash table cannot be had.
    explicit Counter(const Method& method);

    /// Empty if it was stopped. Throws InputError if the count overflows.
    [[nodiscard]] std::optional<LeafStats> count(Position position, int depth,
                                                 const std::stop_token& stop = {});

private:
    /// After a stop request these two return too little.
    [[nodiscard]] LeafStats walk(Position& position, int depth, const std::stop_token& stop);
    [[nodiscard]] LeafStats count_last_plies(const Position& position, int depth) const;

    [[nodiscard]] std::optional<LeafStats> find(WideKey key, int depth) const;
    void store(WideKey key, int depth, const LeafStats& tally);

    Method method_;
    int last_plies_;
    std::optional<CountTable> table_;
};

}  // namespace chuhe::deep_perft
