#include "engine/protocol/coordinates.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>

#include "support/mapped.h"
#include "support/refuse.h"
#include "support/text.h"

namespace chuhe::protocol {
namespace {

/// Removes a square from the front of `text`.
std::optional<Square> take_square(std::string_view& text, int rank_base) {
    if (text.empty()) {
        return std::nullopt;
    }
    const std::size_t length = std::min(text.find_first_not_of("0123456789", 1), text.size());
    const int file = text[0] - (text[0] < 'a' ? 'A' : 'a');
    const int rank = parse_integer<int>(text.substr(1, length - 1)).value_or(-1) - rank_base;
    text.remove_prefix(length);
    return Square::exists(file, rank) ? std::optional{Square{file, rank}} : std::nullopt;
}

}  // namespace

std::string Coordinates::text(Square square) const {
    return square.text()[0] + std::to_string(square.rank() + rank_base);
}

std::string Coordinates::text(std::span<const Move> moves) const {
    return fmt::to_string(fmt::join(mapped(moves, [this](Move move) { return text(move); }), " "));
}

std::optional<Move> Coordinates::parse(std::string_view word) const {
    if (rank_base == 0) {
        return Move::parse(word);
    }
    const std::optional<Square> from = take_square(word, rank_base);
    word.remove_prefix(word.starts_with('-') ? 1 : 0);
    const std::optional<Square> to = take_square(word, rank_base);
    return from && to && word.empty() ? std::optional{Move{*from, *to}} : std::nullopt;
}

Move Coordinates::read(std::string_view word) const {
    if (const std::optional<Move> move = parse(word)) {
        return *move;
    }
    refuse("{} is not a move like {}, with files a-i and ranks {}-{}", in_quotes(word),
           text(Move{{7, 2}, {4, 2}}), rank_base, rank_base + kRanks - 1);
}

}  // namespace chuhe::protocol
