// What WXF, Chinese and Vietnamese moves mean on a board, in both directions.
#include "engine/notation/file_move.h"

#include <array>
#include <cstddef>
#include <cstdlib>
#include <string_view>

#include "bitboard/movegen.h"

namespace chuhe {
namespace {

/// A file as `colour` numbers it.
int file_number(Colour colour, int file) {
    return colour == Colour::Red ? kFiles - file : file + 1;
}

/// These never move along a file, so their number is always the file that they go to.
bool moves_aslant(PieceType type) {
    return type == PieceType::Advisor || type == PieceType::Elephant || type == PieceType::Horse;
}

/// Where a piece stands among its like.
struct Standing {
    int file = 0;
    /// From 1, the front one, to `on_file`.
    int place = 1;
    int on_file = 0;
    /// The same over all files that hold several, taken from the mover's right.
    int overall_place = 1;
    int stacked = 0;

    [[nodiscard]] bool is_middle() const { return on_file > 1 && 2 * place == on_file + 1; }
    [[nodiscard]] bool has_rival_file() const { return on_file > 1 && stacked > on_file; }
};

Standing standing_of(const Position& position, Square square) {
    const Piece piece = position.at(square);
    const Colour us = piece.colour();
    Standing standing{.file = file_number(us, square.file())};
    std::array<int, kFiles + 1> counts{};
    position.pieces(us, piece.type()).for_each([&](Square other) {
        ++counts[static_cast<std::size_t>(file_number(us, other.file()))];
        if (other.file() == square.file() && other.rank_for(us) > square.rank_for(us)) {
            ++standing.place;
        }
    });
    for (int file = 1; file <= kFiles; ++file) {
        const int count = counts[static_cast<std::size_t>(file)];
        if (file == standing.file) {
            standing.on_file = count;
            standing.overall_place = standing.stacked + standing.place;
        }
        standing.stacked += count > 1 ? count : 0;
    }
    return standing;
}

bool is_counted(const FileMove& written, const Standing& standing, bool equals_sign) {
    if (written.file == 0) {
        return standing.overall_place == written.ordinal;
    }
    // "33" is the third soldier to Fairy-Stockfish, and to the federation the middle one of three.
    const bool federation = written.is_wxf() && !equals_sign && written.ordinal == written.file &&
                            standing.on_file == 3 && standing.has_rival_file();
    return federation ? standing.is_middle() : standing.place == written.ordinal;
}

bool is_in_place(const FileMove& written, const Standing& standing, bool equals_sign) {
    if (written.place == FileMove::Place::RearOrSixthFile && standing.file == 6) {
        return true;
    }
    if (standing.on_file < 2) {
        return false;
    }
    // With four or five on a file, WXF's single signs mean the soldiers next to the ends.
    const int inset = written.is_wxf() && standing.on_file > 3 && written.file == 0 ? 1 : 0;
    switch (written.place) {
        case FileMove::Place::Front: return standing.place == 1 + inset;
        case FileMove::Place::Middle: return standing.is_middle();
        case FileMove::Place::Rear: return standing.place == standing.on_file - inset;
        case FileMove::Place::Foremost: return standing.place == 1;
        case FileMove::Place::RearOrSixthFile:
        case FileMove::Place::Rearmost: return standing.place == standing.on_file;
        case FileMove::Place::Counted: return is_counted(written, standing, equals_sign);
        case FileMove::Place::Unsaid: break;
    }
    return true;
}

std::optional<Square> target_of(const FileMove& written, Colour us, Square from) {
    const int named_file = us == Colour::Red ? kFiles - written.number : written.number - 1;
    if (written.direction == FileMove::Direction::Sideways) {
        return Square{named_file, from.rank()};
    }
    int file = from.file();
    int ranks = written.number;
    if (moves_aslant(written.type)) {
        file = named_file;
        const int files = std::abs(file - from.file());
        ranks = written.type == PieceType::Horse ? 3 - files : files;
    }
    const bool upwards = (written.direction == FileMove::Direction::Forward) == (us == Colour::Red);
    const int rank = from.rank() + (upwards ? ranks : -ranks);
    return ranks > 0 && Square::exists(file, rank) ? std::optional{Square{file, rank}}
                                                   : std::nullopt;
}

/// What both spellings say about a move.
struct Description {
    Piece piece;
    Standing standing;
    /// Whether the file alone does not name the piece. Stacked advisors and elephants can only go
    /// opposite ways, so they keep their file.
    bool needs_place = false;
    /// Forward, back or sideways, as 0, 1 or 2.
    std::size_t direction = 0;
    int number = 0;
};

Description describe_move(const Position& position, Move move) {
    const Piece piece = position.at(move.from());
    const Colour us = piece.colour();
    const Standing standing = standing_of(position, move.from());
    const int advance = move.to().rank_for(us) - move.from().rank_for(us);
    const std::size_t forward_or_back = advance > 0 ? 0 : 1;
    return {.piece = piece,
            .standing = standing,
            .needs_place = standing.on_file > 1 && piece.type() != PieceType::Advisor &&
                           piece.type() != PieceType::Elephant,
            .direction = advance == 0 ? 2 : forward_or_back,
            .number = advance == 0 || moves_aslant(piece.type()) ? file_number(us, move.to().file())
                                                                 : std::abs(advance)};
}

}  // namespace

MoveList moves_that_fit(const Position& position, const FileMove& written, bool equals_sign) {
    const Colour us = position.side_to_move();
    MoveList moves;
    for (const Square from : position.pieces(us, written.type)) {
        if (written.file != 0 && file_number(us, from.file()) != written.file) {
            continue;
        }
        if (written.place != FileMove::Place::Unsaid &&
            !is_in_place(written, standing_of(position, from), equals_sign)) {
            continue;
        }
        const std::optional<Square> to = target_of(written, us, from);
        if (to && is_legal(position, Move{from, *to})) {
            moves.push_back(Move{from, *to});
        }
    }
    // The federation names the middle one of three or five soldiers by its file alone.
    if (moves.size() > 1 && written.is_wxf() && written.place == FileMove::Place::Unsaid) {
        for (const Move move : moves) {
            const Standing standing = standing_of(position, move.from());
            if (standing.is_middle() && !standing.has_rival_file()) {
                MoveList middle;
                middle.push_back(move);
                return middle;
            }
        }
    }
    return moves;
}

std::string wxf_text(const Position& position, Move move) {
    constexpr std::string_view kLetters = " KAEHRCP";
    constexpr std::string_view kDirections = "+-.";
    const auto [piece, standing, needs_place, direction, number] = describe_move(position, move);
    const auto file = static_cast<char>('0' + standing.file);
    std::string text{kLetters[index_of(piece.type())], file, kDirections[direction],
                     static_cast<char>('0' + number)};
    if (needs_place && !standing.is_middle()) {
        text[1] = 2 * standing.place <= standing.on_file ? '+' : '-';
        if (standing.on_file > 3 && (standing.place == 1 || standing.place == standing.on_file)) {
            text[0] = text[1];
        }
    }
    if (needs_place && standing.has_rival_file()) {
        text[0] = file;
    }
    return text;
}

std::string chinese_text(const Position& position, Move move, Script script) {
    struct Glyphs {
        std::array<std::u32string_view, 2> pieces;
        std::u32string_view directions;
        std::u32string_view places;
    };
    constexpr Glyphs kSimplified{{U" 帅仕相马车炮兵", U" 将士象马车炮卒"}, U"进退平", U"前中后"};
    constexpr Glyphs kTraditional{{U" 帥仕相馬車炮兵", U" 將士象馬車炮卒"}, U"進退平", U"前中後"};
    constexpr std::array<std::u32string_view, 2> kNumerals{U" 一二三四五六七八九",
                                                           U" １２３４５６７８９"};

    const auto [piece, standing, needs_place, direction, number] = describe_move(position, move);
    const Glyphs& glyphs = script == Script::Simplified ? kSimplified : kTraditional;
    const std::u32string_view numerals = kNumerals[index_of(piece.colour())];
    const char32_t name = glyphs.pieces[index_of(piece.colour())][index_of(piece.type())];

    std::string text;
    if (!needs_place) {
        append_utf8(text, name);
    } else if (standing.stacked > 3) {
        append_utf8(text, kNumerals[0][static_cast<std::size_t>(standing.overall_place)]);
    } else if (standing.is_middle()) {
        append_utf8(text, glyphs.places[1]);
    } else {
        append_utf8(text, standing.place == 1 ? glyphs.places.front() : glyphs.places.back());
    }
    append_utf8(text, needs_place ? name : numerals[static_cast<std::size_t>(standing.file)]);
    append_utf8(text, glyphs.directions[direction]);
    append_utf8(text, numerals[static_cast<std::size_t>(number)]);
    return text;
}

std::string vietnamese_text(const Position& position, Move move) {
    constexpr std::array<std::string_view, 8> kLetters{"", "Tg", "S", "T", "M", "X", "P", "B"};
    constexpr std::string_view kDirections = "./-";
    const auto [piece, standing, needs_place, direction, number] = describe_move(position, move);
    std::string text{kLetters[index_of(piece.type())]};
    if (standing.on_file > 3) {
        text += std::to_string(standing.place);
    } else if (standing.is_middle()) {
        text += 'g';
    } else if (needs_place) {
        text += standing.place == 1 ? 't' : 's';
    }
    if (!needs_place || standing.stacked > 3) {
        text += std::to_string(standing.file);
    }
    return text + kDirections[direction] + std::to_string(number);
}

}  // namespace chuhe
