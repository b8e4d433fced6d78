#pragma once

#include <cstdint>
#include <optional>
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

    /// If the books have a move that the limits allow, narrows those to a glance at it, and says
    /// so. Analysis, and a search for a mate, get none. Throws InputError for a damaged book.
    bool steer(const Game& game, Limits& limits, std::uint64_t seed) const;

private:
    /// From the first book that has one.
    [[nodiscard]] std::optional<Move> choose(const Game& game, const Limits& limits,
                                             std::uint64_t seed) const;

    BookOpener opener_ = nullptr;
    std::vector<SharedBook> books_;
    bool enabled_ = false;
};

}  // namespace chuhe
