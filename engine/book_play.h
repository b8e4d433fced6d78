#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/book/book.h"
#include "engine/game.h"
#include "search/limits.h"

namespace chuhe {

/// The books that an engine plays from.
class BookPlay {
public:
    BookPlay() = default;
    /// Plays from this book.
    explicit BookPlay(SharedBook book) : books_{std::move(book)}, enabled_{true} {}

    /// `paths` are separated by semicolons. With none, the built-in book is used. Throws
    /// InputError, and then changes nothing.
    void open(std::string_view paths);
    void set_enabled(bool enabled) { enabled_ = enabled; }

    /// If the books have a move that the limits allow, narrows those to a glance at it, and says
    /// so. Analysis, and a search for a mate, get none. Throws InputError for a damaged book.
    bool steer(const Game& game, Limits& limits, std::uint64_t seed) const;

private:
    /// From the first book that has one.
    [[nodiscard]] std::optional<Move> choose(const Game& game, const Limits& limits,
                                             std::uint64_t seed) const;

    std::vector<SharedBook> books_{built_in_book()};
    bool enabled_ = false;
};

}  // namespace chuhe
