#include "records/books/keys.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>
#include <utility>

namespace chuhe {
namespace {

/// These formats number the cells of a board of 16 by 16, with Black's a9 in the corner given.
constexpr int kPaddedCorner = 0x33;
constexpr int kXqbCorner = 0;
constexpr std::size_t kCells = 256;

int cell_of(Square square) {
    return kPaddedCorner + (16 * (kRanks - 1 - square.rank())) + square.file();
}

std::optional<Square> square_in_cell(int cell, int corner) {
    const int file = (cell % 16) - (corner % 16);
    const int rank = kRanks - 1 - ((cell / 16) - (corner / 16));
    return Square::exists(file, rank) ? std::optional{Square{file, rank}} : std::nullopt;
}

/// The high byte is the cell that the move leaves.
Move move_from_cells(std::uint16_t code, int corner) {
    const std::optional<Square> from = square_in_cell(code / 256, corner);
    const std::optional<Square> to = square_in_cell(code % 256, corner);
    return from && to ? Move{*from, *to} : Move{};
}

/// Zobrist hashing with another program's random numbers.
template <class Number>
struct ZobristNumbers {
    std::array<Number, 2 * kPieceTypes.size() * kCells> pieces{};
    /// For each side to move. One of the two is zero.
    std::array<Number, 2> turn{};

    [[nodiscard]] Number key(const Setup& setup) const {
        Number key = turn[index_of(setup.side_to_move)];
        for (const Square square : kSquares) {
            if (const Piece piece = setup.board[square]) {
                const std::size_t row =
                    (index_of(piece.colour()) * kPieceTypes.size()) + index_of(piece.type()) - 1;
                key ^= pieces[(row * kCells) + static_cast<std::size_t>(cell_of(square))];
            }
        }
        return key;
    }
};

/// Binghe draws them from the `rand` of Microsoft's C library, 15 bits at a time.
ZobristNumbers<std::uint64_t> make_obk_numbers() {
    std::uint32_t state = 0;
    const auto draw = [&state] {
        std::uint64_t number = 0;
        for (int shift = 0; shift < 64; shift += 15) {
            state = (state * 214013) + 2531011;
            number |= std::uint64_t{(state >> 16) & 0x7FFF} << shift;
        }
        return number;
    };
    ZobristNumbers<std::uint64_t> numbers;
    std::ranges::generate(numbers.pieces, draw);
    numbers.turn[index_of(Colour::Red)] = draw();
    return numbers;
}

/// ElephantEye draws them from RC4 with a key of zeros, and its book uses every third.
ZobristNumbers<std::uint32_t> make_elephant_eye_numbers() {
    std::array<std::uint8_t, 256> state{};
    std::iota(state.begin(), state.end(), std::uint8_t{0});
    std::uint8_t i = 0;
    std::uint8_t j = 0;
    for (std::uint8_t& byte : state) {
        j += byte;
        std::swap(byte, state[j]);
    }
    j = 0;
    const auto draw = [&] {
        std::uint32_t number = 0;
        for (int byte = 0; byte < 12; ++byte) {
            j += state[++i];
            std::swap(state[i], state[j]);
            const std::uint32_t next = state[static_cast<std::uint8_t>(state[i] + state[j])];
            number = (number >> 8) | (next << 24);
        }
        return number;
    };
    ZobristNumbers<std::uint32_t> numbers;
    numbers.turn[index_of(Colour::Black)] = draw();
    std::ranges::generate(numbers.pieces, draw);
    return numbers;
}

/// In the order of a FEN, with -1 for an empty point.
std::array<int, kSquareCount> xqb_codes(const Setup& setup) {
    constexpr std::string_view kLetters = " RNBAKCP rnbakcp";
    std::array<int, kSquareCount> codes{};
    std::ranges::transform(kSquares, codes.begin(), [&](Square square) {
        const Piece piece = setup.board[square.flipped()];
        return piece ? static_cast<int>(kLetters.find(piece.letter())) : -1;
    });
    return codes;
}

}  // namespace

std::uint64_t obk_key(const Setup& setup) {
    static const auto numbers = make_obk_numbers();
    return numbers.key(setup);
}

std::uint16_t obk_code(Move move) {
    return static_cast<std::uint16_t>((256 * cell_of(move.from())) + cell_of(move.to()));
}

Move move_from_obk(std::uint16_t code) {
    return move_from_cells(code, kPaddedCorner);
}

std::uint32_t elephant_eye_key(const Setup& setup) {
    static const auto numbers = make_elephant_eye_numbers();
    return numbers.key(setup);
}

Move move_from_elephant_eye(std::uint16_t code) {
    const Move reversed = move_from_cells(code, kPaddedCorner);
    return {reversed.to(), reversed.from()};
}

// XQB turns the board half a circle for Black. Flipping it differs from that by a mirror image,
// and both images are looked up anyway.
std::optional<std::string> xqb_key(const Setup& setup) {
    const Setup seen = setup.side_to_move == Colour::Red ? setup : setup.flipped();
    const std::array codes = xqb_codes(seen);
    if (codes < xqb_codes(seen.mirrored())) {
        return std::nullopt;
    }
    std::string key;
    int bits = 0;
    for (const int code : codes) {
        // An empty point is a 0, and a piece is a 1 and its four bits.
        const int word = code < 0 ? 0 : 16 + code;
        for (int bit = code < 0 ? 0 : 4; bit >= 0; --bit, ++bits) {
            if (bits % 8 == 0) {
                key += '\0';
            }
            key.back() = static_cast<char>(key.back() | (((word >> bit) & 1) << (7 - (bits % 8))));
        }
    }
    return key;
}

Move move_from_xqb(std::uint16_t code, Colour mover) {
    const Move move = move_from_cells(code, kXqbCorner);
    return mover == Colour::Red ? move : move.flipped();
}

}  // namespace chuhe
