#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/book.h"
#include "engine/game.h"
#include "search/limits.h"

namespace chuhe {

/// The books that an engine plays from.
class BookPlay {
public:
    /// Starts with the built-in book, switched off. With no `opener` there is no book to be had.
    explicit BookPlay(BookOpener opener = nullptr) : opener_{opener} {}
    /// Plays from this book.
    explicit BookPlay(SharedBook book) : books_{std::move(book)}, enabled_{true} {}

    /// Both throw InputError, and then change nothing.
    void open(std::string_view paths);
    void set_enabled(bool enabled);

    /// Takes a move that the limits allow from the first book that has one, and narrows the limits
    /// to a shallow search of just that move. Returns false if there is none, as for analysis and a
    /// search for a mate. Throws InputError for a damaged book.
    bool steer(const Game& game, Limits& limits, std::uint64_t seed) const;

private:
    BookOpener opener_ = nullptr;
    std::vector<SharedBook> books_;
    bool enabled_ = false;
};

}  // namespace chuhe
