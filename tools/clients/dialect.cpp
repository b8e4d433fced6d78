#include "tools/clients/dialect.h"

#include <algorithm>
#include <array>

#include "support/text.h"

namespace chuhe::clients {
namespace {

/// Removes a square from the front of `text`.
std::optional<Square> take_square(std::string_view& text, int first_rank) {
    if (text.empty()) {
        return std::nullopt;
    }
    const std::size_t length = std::min(text.find_first_not_of("0123456789", 1), text.size());
    const int file = text[0] - (text[0] < 'a' ? 'A' : 'a');
    const int rank = parse_integer<int>(text.substr(1, length - 1)).value_or(-1) - first_rank;
    text.remove_prefix(length);
    return Square::exists(file, rank) ? std::optional{Square{file, rank}} : std::nullopt;
}

}  // namespace

std::string_view name_of(Protocol protocol) {
    constexpr std::array<std::string_view, 3> kNames{"uci", "ucci", "xboard"};
    return kNames.at(static_cast<std::size_t>(protocol));
}

std::string Dialect::text(Move move) const {
    std::string result;
    for (const Square square : {move.from(), move.to()}) {
        result += static_cast<char>('a' + square.file());
        result += std::to_string(square.rank() + first_rank);
    }
    return result;
}

std::optional<Move> Dialect::parse_move(std::string_view text) const {
    const std::optional<Square> from = take_square(text, first_rank);
    if (text.starts_with('-')) {
        text.remove_prefix(1);
    }
    const std::optional<Square> to = take_square(text, first_rank);
    return from && to && text.empty() ? std::optional{Move{*from, *to}} : std::nullopt;
}

char Dialect::letter(Piece piece) const {
    constexpr std::string_view kUsual = "NBnb";
    constexpr std::string_view kOther = "HEhe";
    const std::size_t at = kUsual.find(piece.letter());
    return letters == Letters::HE && at != std::string_view::npos ? kOther[at] : piece.letter();
}

std::string Dialect::fen(const Position& position, MoveCounters counters) const {
    std::string result = to_fen(position, counters);
    const std::size_t board_end = result.find(' ');
    for (std::size_t i = 0; i < board_end; ++i) {
        if (const std::optional<Piece> piece = Piece::from_letter(result[i])) {
            result[i] = letter(*piece);
        }
    }
    if (tail == FenTail::Short) {
        constexpr std::string_view kDashes = " - -";
        result.erase(result.find(kDashes), kDashes.size());
    }
    return result;
}

}  // namespace chuhe::clients
