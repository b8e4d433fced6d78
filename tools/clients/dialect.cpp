#include "tools/clients/dialect.h"

#include <algorithm>
#include <array>

#include "support/text.h"

namespace chuhe::clients {

std::string_view name_of(Protocol protocol) {
    constexpr std::array<std::string_view, 3> kNames{"uci", "ucci", "xboard"};
    return kNames.at(static_cast<std::size_t>(protocol));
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
