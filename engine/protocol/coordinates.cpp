#include "engine/protocol/coordinates.h"

#include <fmt/format.h>

#include <cstddef>

#include "support/refuse.h"
#include "support/text.h"

namespace chuhe::protocol {
namespace {

/// Reads a square with a rank from 1 to 10.
std::optional<Square> parse_from_one(std::string_view text) {
    const int rank = parse_integer<int>(text.substr(1)).value_or(0);
    return rank > 0 ? Square::parse(fmt::format("{}{}", text[0], rank - 1)) : std::nullopt;
}

}  // namespace

std::string Coordinates::text(Square square) const {
    return square.text()[0] + std::to_string(square.rank() + rank_base);
}

std::string Coordinates::text(std::span<const Move> moves) const {
    std::string line;
    for (const Move move : moves) {
        line += (line.empty() ? "" : " ") + text(move);
    }
    return line;
}

std::optional<Move> Coordinates::parse(std::string_view word) const {
    if (rank_base == 0) {
        return Move::parse(word);
    }
    const std::size_t middle = word.find_first_not_of("0123456789", 1);
    if (middle == std::string_view::npos) {
        return std::nullopt;
    }
    const std::optional<Square> from = parse_from_one(word.substr(0, middle));
    const std::optional<Square> to = parse_from_one(word.substr(middle));
    return from && to ? std::optional{Move{*from, *to}} : std::nullopt;
}

Move Coordinates::read(std::string_view word) const {
    if (const std::optional<Move> move = parse(word)) {
        return *move;
    }
    refuse("{} is not a move like {}, with files a-i and ranks {}-{}", in_quotes(word),
           text(Move{{7, 2}, {4, 2}}), rank_base, rank_base + kRanks - 1);
}

}  // namespace chuhe::protocol
