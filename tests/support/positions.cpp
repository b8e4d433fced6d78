#include "tests/support/positions.h"

#include <optional>

#include "bitboard/fen.h"
#include "bitboard/movegen.h"
#include "bitboard/placement.h"
#include "support/error.h"
#include "support/random.h"

namespace chuhe {

void PrintTo(Move move, std::ostream* out) {
    *out << move.text();
}

void PrintTo(Square square, std::ostream* out) {
    *out << square.text();
}

void PrintTo(const Position& position, std::ostream* out) {
    *out << to_fen(position);
}

namespace test {
namespace {

Position played_out(Random& random) {
    Position position = Position::start();
    for (std::size_t plies = random.below(200); plies > 0; --plies) {
        const MoveList moves = legal_moves(position);
        if (!moves.empty()) {
            position.make(moves[random.below(moves.size())]);
        }
    }
    return position;
}

void strew(Piece piece, Setup& setup, Random& random) {
    const bool central = random.below(2) == 0;
    for (int tries = 0; tries < 200; ++tries) {
        const Square square = kSquares[random.below(kSquareCount)];
        if (!setup.board[square] && can_stand_on(piece, square) &&
            (!central || (square.file() >= 2 && square.file() <= 6))) {
            setup.board[square] = piece;
            return;
        }
    }
}

std::optional<Position> strewn(Random& random) {
    Setup setup{.board = {}, .side_to_move = kColours[random.below(2)]};
    const std::size_t fullness = 1 + random.below(8);
    for (const PieceType type : kPieceTypes) {
        for (int copy = 0; copy < 2 * count_in_set(type); ++copy) {
            if (type == PieceType::General || random.below(8) < fullness) {
                strew({copy % 2 == 0 ? Colour::Red : Colour::Black, type}, setup, random);
            }
        }
    }
    try {
        return Position{setup};
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace

Position position_of(std::string_view fen) {
    return parse_fen(fen).position;
}

Move move_of(std::string_view iccs) {
    return Move::parse(iccs).value();
}

std::vector<Position> random_positions(std::uint64_t seed, std::size_t count) {
    Random random{seed};
    std::vector<Position> positions;
    while (positions.size() < count) {
        if (positions.size() % 2 == 0) {
            positions.push_back(played_out(random));
        } else if (const std::optional<Position> position = strewn(random)) {
            positions.push_back(*position);
        }
    }
    return positions;
}

}  // namespace test
}  // namespace chuhe
