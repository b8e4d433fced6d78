#include "bitboard/fen.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "support/error.h"
#include "support/text.h"

namespace chuhe {
namespace {

using Fields = std::span<const std::string_view>;

constexpr int kLargestCounter = 1'000'000;

void read_rank(std::string_view text, int rank, Setup& setup) {
    const std::string place = "rank " + std::to_string(rank) + " (" + in_quotes(text) + ")";
    int file = 0;
    for (std::size_t at = 0; at < text.size() && file <= kFiles; ++at) {
        if (text[at] >= '1' && text[at] <= '9') {
            file += text[at] - '0';
            continue;
        }
        const std::optional<Piece> piece = Piece::from_letter(text[at]);
        if (!piece) {
            throw InputError{place + " holds " + in_quotes(text.substr(at, 1)) +
                             ", which is neither a piece letter nor a digit from 1 to 9"};
        }
        if (file < kFiles) {
            setup.board[Square{file, rank}] = *piece;
        }
        ++file;
    }
    if (file != kFiles) {
        throw InputError{place + " has " + (file < kFiles ? "fewer" : "more") + " than 9 points"};
    }
}

/// Joins the words of the board, which blanks beside a slash may have split, and consumes them.
std::string take_board(Fields& fields) {
    std::string board;
    const auto is_whole = [&board] {
        return std::ranges::count(board, '/') >= kRanks - 1 + (board.ends_with('/') ? 1 : 0);
    };
    for (std::size_t words = 0; words < 2 * std::size_t{kRanks} && !fields.empty(); ++words) {
        if (words > 0 && (is_whole() || !(board.ends_with('/') || fields[0].starts_with('/')))) {
            break;
        }
        board += fields.front();
        fields = fields.subspan(1);
    }
    if (board.ends_with('/')) {
        board.pop_back();
    }
    return board;
}

void read_board(std::string_view board, Setup& setup) {
    const auto ranks = std::ranges::count(board, '/') + 1;
    if (ranks != kRanks) {
        throw InputError{"the board needs 10 ranks separated by '/', but has " +
                         std::to_string(ranks)};
    }
    for (int rank = kRanks - 1; rank >= 0; --rank) {
        const std::size_t end = std::min(board.find('/'), board.size());
        read_rank(board.substr(0, end), rank, setup);
        board.remove_prefix(std::min(end + 1, board.size()));
    }
}

Colour read_side(std::string_view field) {
    if (equals_ignoring_case(field, "w") || equals_ignoring_case(field, "r")) {
        return Colour::Red;
    }
    if (equals_ignoring_case(field, "b")) {
        return Colour::Black;
    }
    throw InputError{"the side to move must be w, r or b, not " + in_quotes(field)};
}

int read_counter(std::string_view field, const std::string& name) {
    const std::optional<int> number = parse_integer<int>(field);
    if (!number || *number < 0 || *number > kLargestCounter) {
        throw InputError{"the " + name + " must be a number from 0 to " +
                         std::to_string(kLargestCounter) + ", not " + in_quotes(field)};
    }
    return *number;
}

MoveCounters read_counters(Fields fields) {
    // Castling and en passant: two dashes that Xiangqi inherits from chess, and often leaves out.
    for (int dashes = 0; dashes < 2 && !fields.empty() && fields.front() == "-"; ++dashes) {
        fields = fields.subspan(1);
    }
    MoveCounters counters;
    if (!fields.empty() && fields[0] != "-") {
        counters.clock = read_counter(fields[0], "move clock");
    }
    if (fields.size() > 1 && fields[1] != "-") {
        counters.move_number = std::max(read_counter(fields[1], "move number"), 1);
    }
    if (fields.size() > 2) {
        throw InputError{"there is more text after the move number: " + in_quotes(fields[2])};
    }
    return counters;
}

FenFields read_fields(std::string_view text) {
    std::vector<std::string_view> words = split_words(text);
    // A link has no blanks, so only the first word can come from one.
    const std::string first = words.empty() ? "" : fen_from_link(words.front());
    std::vector<std::string_view> all = split_words(first);
    if (all.empty()) {
        throw InputError{"it is empty"};
    }
    all.insert(all.end(), words.begin() + 1, words.end());
    Fields fields = all;
    Setup setup;
    read_board(take_board(fields), setup);
    if (!fields.empty()) {
        setup.side_to_move = read_side(fields.front());
        fields = fields.subspan(1);
    }
    return {.setup = setup, .counters = read_counters(fields)};
}

InputError bad_fen(std::string_view text, const InputError& cause) {
    return InputError{"bad FEN " + in_quotes(text) + ": " + cause.what()};
}

std::string percent_decoded(std::string_view link) {
    std::string text;
    while (!link.empty()) {
        unsigned char code = 0;
        const char* const digits = &link.front() + 1;
        const bool is_escape = link.size() > 2 && link[0] == '%' &&
                               std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        text += is_escape ? static_cast<char>(code) : link[0];
        link.remove_prefix(is_escape ? 3 : 1);
    }
    return text;
}

/// The board may be a part of the path, but its slashes are the last of the address.
std::size_t start_of_board(std::string_view address) {
    std::size_t slash = address.size() - 1;
    for (int count = 1; count < kRanks; ++count) {
        slash = address.substr(0, slash).rfind('/');
        if (slash == std::string_view::npos) {
            return 0;
        }
    }
    return address.substr(0, slash).find_last_of("/?#=") + 1;
}

}  // namespace

std::string fen_from_link(std::string_view link) {
    std::string fen = percent_decoded(link);
    if (fen.find("://") != std::string::npos) {
        fen.erase(0, start_of_board(fen));
    }
    std::ranges::replace_if(fen, [](char letter) { return letter == '_' || letter == '+'; }, ' ');
    const std::string_view board = std::string_view{fen}.substr(0, fen.find(' '));
    if (board.ends_with("[]") || board.ends_with("[-]")) {
        const std::size_t pocket = board.rfind('[');
        fen.erase(pocket, board.size() - pocket);
    }
    return fen;
}

FenFields parse_fen_fields(std::string_view text) {
    try {
        return read_fields(text);
    } catch (const InputError& error) {
        throw bad_fen(text, error);
    }
}

ParsedFen parse_fen(std::string_view text) {
    const FenFields fields = parse_fen_fields(text);
    try {
        return {.position = Position{fields.setup}, .counters = fields.counters};
    } catch (const InputError& error) {
        throw bad_fen(text, error);
    }
}

std::string to_fen(const Position& position, MoveCounters counters) {
    std::string fen;
    for (int rank = kRanks - 1; rank >= 0; --rank) {
        for (int file = 0; file < kFiles; ++file) {
            if (const Piece piece = position.at({file, rank})) {
                fen += piece.letter();
            } else if (file > 0 && !position.at({file - 1, rank})) {
                ++fen.back();
            } else {
                fen += '1';
            }
        }
        fen += rank > 0 ? '/' : ' ';
    }
    fen += position.side_to_move() == Colour::Red ? "w - - " : "b - - ";
    return fen + std::to_string(counters.clock) + ' ' + std::to_string(counters.move_number);
}

}  // namespace chuhe
