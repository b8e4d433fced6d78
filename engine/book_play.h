#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/book/book.h"
#include "engine/game.h"
#include "search/limits.h"

namespace chuhe {

/// The books that an engine plays from.
class BookPlay {
public:
    /// `paths` are separated by semicolons. With none, the built-in book is used. Throws
    /// InputError, and then changes nothing.
    void open(std::string_view paths);
    void set_enabled(bool enabled) { enabled_ = enabled; }

    /// A move that the limits allow, from the first book that has one. Analysis, and a search for
    /// a mate, get none. Throws InputError for a damaged book.
    [[nodiscard]] std::optional<Move> choose(const Game& game, const Limits& limits,
                                             std::uint64_t seed) const;

private:
    std::vector<SharedBook> books_{built_in_book()};
    bool enabled_ = false;
};

}  // namespace chuhe
