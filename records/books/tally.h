#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <stop_token>
#include <vector>

#include "engine/verdict.h"
#include "records/books/table.h"

namespace chuhe {

/// Counts what is played in each position of many games, in the rows of OBK. Of a position and its
/// mirror image, the one with the smaller key stands for both. Memory grows with the distinct
/// moves, not the games.
class BookTally {
public:
    /// A game that comes back to a position counts there with its first move only.
    void add(Position position, std::span<const Move> moves, Result result);

    /// Visits the moves of at least `min_games` games, in the order of their keys, until `visit`
    /// returns false.
    void for_each(std::uint64_t min_games, const std::function<bool(const BookRow&)>& visit);

private:
    /// The keys that begin alike. Small shelves are sorted within the processor's cache.
    struct Shelf {
        std::vector<BookRow> rows;
        /// The rows before this one are in order, and distinct.
        std::ptrdiff_t settled = 0;

        void settle();
    };
    static constexpr int kShelfBits = 10;

    std::vector<Shelf> shelves_{std::size_t{1} << kShelfBits};
};

struct BookSize {
    std::size_t positions = 0;
    std::size_t moves = 0;
};

/// Writes the moves of at least `min_games` games as OBK, into an empty file. After a stop, or an
/// InputError with the cause, the file is of no use.
BookSize write_obk(BookTally& tally, std::uint64_t min_games, const std::filesystem::path& path,
                   const std::stop_token& stop_token = {});

}  // namespace chuhe
