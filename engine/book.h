// Opening books: what is played in a position, and with what results.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "bitboard/position.h"

namespace chuhe {

/// How the games with a move ended, for the side that made it.
struct GameCounts {
    std::uint32_t wins = 0;
    std::uint32_t draws = 0;
    std::uint32_t losses = 0;
    /// Games whose record gives no result.
    std::uint32_t unfinished = 0;

    [[nodiscard]] std::uint64_t games() const {
        return std::uint64_t{wins} + draws + losses + unfinished;
    }
    /// An unfinished game counts as a draw.
    [[nodiscard]] std::uint64_t half_points() const { return games() + wins - losses; }
    [[nodiscard]] std::uint32_t wins_of(Colour side, Colour mover) const {
        return side == mover ? wins : losses;
    }

    /// A count stops at its largest value.
    GameCounts& operator+=(const GameCounts& more);
    bool operator==(const GameCounts&) const = default;
};

struct BookMove {
    Move move{};
    /// All zero in a book that keeps no results.
    GameCounts counts{};
    /// The maker's opinion. More is better, and a move below zero is not to be played.
    std::int64_t score = 0;

    bool operator==(const BookMove&) const = default;
};

struct BookEntry {
    /// Legal moves, the most played first.
    std::vector<BookMove> moves{};
    /// How many were left out as illegal. They belong to another position with the same key, or
    /// the book is damaged.
    std::size_t illegal = 0;
};

/// A book is only read, and any number of threads may do so at once.
class Book {
public:
    Book() = default;
    Book(const Book&) = delete;
    Book& operator=(const Book&) = delete;
    virtual ~Book() = default;

    /// The moves of `position` and of its mirror image together. Throws InputError if they are
    /// stored backwards, as one program wrote them.
    [[nodiscard]] BookEntry look_up(const Position& position) const;

private:
    /// What is stored for just this board, unchecked. A move off the board is `Move{}`.
    [[nodiscard]] virtual std::vector<BookMove> stored_for(const Setup& setup) const = 0;
};

using SharedBook = std::shared_ptr<const Book>;

/// Opens the books that the option BookFile names: paths separated by semicolons, or none for the
/// built-in book. Throws InputError. An engine knows no book's format, so it is handed one of
/// these.
using BookOpener = std::vector<SharedBook> (*)(std::string_view paths);

/// Draws one of the moves, by its score if the book's owner has set those, and else by its games
/// and results. The same seed gives the same move. Nothing if none is to be played.
[[nodiscard]] std::optional<Move> choose_book_move(std::span<const BookMove> listed,
                                                   std::uint64_t seed);

}  // namespace chuhe
