#include "engine/notation/point_move.h"

#include <array>
#include <cstddef>
#include <string_view>

#include "bitboard/movegen.h"

namespace chuhe {
namespace {

std::optional<std::uint8_t> file_of_letter(char32_t code) {
    const char32_t file = ascii_lower(code) - 'a';
    return file < kFiles ? std::optional{static_cast<std::uint8_t>(file)} : std::nullopt;
}

std::optional<std::uint8_t> take_last_rank(std::u32string_view& word) {
    if (word.ends_with(U"10")) {
        word.remove_suffix(2);
        return 10;
    }
    if (word.empty() || !is_ascii_digit(word.back())) {
        return std::nullopt;
    }
    const auto rank = static_cast<std::uint8_t>(word.back() - '0');
    word.remove_suffix(1);
    return rank;
}

/// Only the target is always there, so the word is read from its end.
std::optional<PointMove> read_point_move(std::u32string_view word) {
    const std::optional<std::uint8_t> to_rank = take_last_rank(word);
    if (!to_rank || word.empty() || !file_of_letter(word.back())) {
        return std::nullopt;
    }
    PointMove move{.to_file = *file_of_letter(word.back()), .to_rank = *to_rank};
    const bool all_capitals = word.back() < 'a';
    word.remove_suffix(1);
    // A soldier that captures straight ahead may be written without its file: xe5.
    if (word == U"x" ||
        (word.size() > 1 && (word.back() == '-' || ascii_lower(word.back()) == 'x'))) {
        word.remove_suffix(1);
    }
    move.from_rank = take_last_rank(word);
    if (word.empty()) {
        return move.from_rank ? std::nullopt : std::optional{move};
    }
    move.type = piece_of_letter(word.front());
    move.from_file = file_of_letter(word.back());
    const bool names_piece = move.type != PieceType::None;
    if (word.size() == 1 && names_piece && move.from_file) {
        const auto by_case =
            word.front() < 'a' ? PointMove::Lead::RatherPiece : PointMove::Lead::RatherFile;
        move.lead = all_capitals ? PointMove::Lead::Either : by_case;
    }
    const bool fits = word.size() == 1 ? names_piece || move.from_file
                                       : word.size() == 2 && names_piece && move.from_file;
    return fits ? std::optional{move} : std::nullopt;
}

/// Adds the legal moves of `pieces` that fit, whatever the first letter says about the type.
void add_fitting(MoveList& moves, const Position& position, Bitboard pieces,
                 const PointMove& written, bool use_file, int first_rank) {
    if (!Square::exists(written.to_file, written.to_rank - first_rank)) {
        return;
    }
    for (const Square from : pieces) {
        const Move move{from, Square{written.to_file, written.to_rank - first_rank}};
        if ((!use_file || !written.from_file || from.file() == *written.from_file) &&
            (!written.from_rank || from.rank() == *written.from_rank - first_rank) &&
            is_legal(position, move) && !moves.contains(move)) {
            moves.push_back(move);
        }
    }
}

}  // namespace

std::optional<Move> PointMove::coordinates(int first_rank) const {
    if (!may_be_coordinates() || !Square::exists(*from_file, *from_rank - first_rank) ||
        !Square::exists(to_file, to_rank - first_rank)) {
        return std::nullopt;
    }
    return Move{Square{*from_file, *from_rank - first_rank}, Square{to_file, to_rank - first_rank}};
}

PieceType piece_of_letter(char32_t code) {
    const std::optional<Piece> piece =
        is_ascii_letter(code) ? Piece::from_letter(static_cast<char>(code)) : std::nullopt;
    return piece ? piece->type() : PieceType::None;
}

std::optional<PointMove> scan_point_move(Scanner& scanner) {
    std::array<char32_t, 9> letters{};
    std::size_t size = 0;
    Scanner ahead = scanner;
    while (size < letters.size() &&
           (is_ascii_letter(ahead.peek()) || is_ascii_digit(ahead.peek()) || ahead.peek() == '-')) {
        letters[size++] = ahead.take();
        // Coordinates may run on without blanks, as in "h2e2h9g7".
        if (size == 4 && is_ascii_digit(letters[1]) && is_ascii_digit(letters[3]) &&
            file_of_letter(letters[2]) && file_of_letter(ahead.peek())) {
            break;
        }
    }
    const std::optional<PointMove> move = read_point_move({letters.data(), size});
    if (move) {
        if (ahead.peek() == '+' || ahead.peek() == '#') {
            ahead.take();
            ahead.take(U"+");
        }
        scanner = ahead;
    }
    return move;
}

MoveList moves_that_fit(const Position& position, const PointMove& written,
                        Conventions conventions) {
    const int first_rank = conventions.first_rank;
    using Lead = PointMove::Lead;
    const Colour us = position.side_to_move();
    MoveList moves;
    const auto read_as_piece = [&] {
        add_fitting(moves, position, position.pieces(us, written.type), written,
                    written.lead == Lead::Certain, first_rank);
    };
    // With no piece letter it is a soldier's move, unless the whole origin is given.
    const auto read_as_file = [&] {
        if (const std::optional<Move> move = written.coordinates(first_rank); !written.from_rank) {
            add_fitting(moves, position, position.pieces(us, PieceType::Soldier), written, true,
                        first_rank);
        } else if (move && is_legal(position, *move) && !moves.contains(*move)) {
            moves.push_back(*move);
        }
    };

    if (written.lead == Lead::Certain) {
        written.type == PieceType::None ? read_as_file() : read_as_piece();
    } else if (conventions.soldier_letter ||
               (conventions.algebraic && written.lead == Lead::RatherPiece)) {
        read_as_piece();
        if (moves.empty()) {
            read_as_file();
        }
    } else {
        read_as_file();
        // Among coordinates, a mistyped c2e2 must not pass for a move of the cannon on rank 2.
        if (conventions.algebraic ? moves.empty() || written.lead == Lead::Either
                                  : moves.empty() && written.lead == Lead::RatherPiece) {
            read_as_piece();
        }
    }
    return moves;
}

}  // namespace chuhe
