#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "engine/book.h"
#include "engine/game.h"

namespace chuhe::test {

inline Position after(std::string_view moves) {
    Game game;
    game.play(moves);
    return game.position();
}

/// The book's moves after `moves`, in its order, as "h2e2 b2e2".
inline std::string listed(const Book& book, std::string_view moves) {
    std::string text;
    for (const BookMove& move : book.look_up(after(moves)).moves) {
        text += (text.empty() ? "" : " ") + move.move.text();
    }
    return text;
}

struct DatEntry {
    std::uint32_t key;
    std::uint16_t move;
    std::uint16_t weight;
};

inline std::string dat_file(const std::vector<DatEntry>& entries) {
    return {reinterpret_cast<const char*>(entries.data()), entries.size() * sizeof(DatEntry)};
}

/// From the start h2e2, and once in a hundred games a0a1; after h2e2, h9g7.
inline const std::vector<DatEntry> kSmallDat{
    {0x052656D5, 0xA7AA, 1473}, {0x052656D5, 0xB3C3, 15}, {0x5396644F, 0x5534, 761}};

}  // namespace chuhe::test
