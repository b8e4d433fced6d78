// The shapes of Vietnamese moves, which count as Chinese ones do.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "engine/notation/file_move.h"
#include "support/text.h"

namespace chuhe {
namespace {

using Direction = FileMove::Direction;
using Place = FileMove::Place;

template <class Meaning>
struct Term {
    std::string_view letters;
    Meaning meaning;
};

// Without accents. Where one spelling starts another, the longer comes first. Tướng and tượng are
// then one word, so both stand here as the elephant.
constexpr auto kPieces = std::to_array<Term<PieceType>>(
    {{"tuong", PieceType::Elephant}, {"tot", PieceType::Soldier},  {"tg", PieceType::General},
     {"t", PieceType::Elephant},     {"v", PieceType::Elephant},   {"soai", PieceType::General},
     {"si", PieceType::Advisor},     {"sy", PieceType::Advisor},   {"s", PieceType::Advisor},
     {"ma", PieceType::Horse},       {"m", PieceType::Horse},      {"xe", PieceType::Chariot},
     {"xa", PieceType::Chariot},     {"x", PieceType::Chariot},    {"phao", PieceType::Cannon},
     {"p", PieceType::Cannon},       {"binh", PieceType::Soldier}, {"b", PieceType::Soldier},
     {"chot", PieceType::Soldier},   {"c", PieceType::Soldier}});

constexpr auto kPlaceWords = std::to_array<Term<Place>>({{"truoc", Place::Front},
                                                         {"tien", Place::Front},
                                                         {"giua", Place::Middle},
                                                         {"sau", Place::Rear},
                                                         {"hau", Place::Rear}});
constexpr auto kPlaceLetters =
    std::to_array<Term<Place>>({{"t", Place::Front}, {"g", Place::Middle}, {"s", Place::Rear}});

constexpr auto kDirections = std::to_array<Term<Direction>>({{".", Direction::Forward},
                                                             {"/", Direction::Back},
                                                             {"-", Direction::Sideways},
                                                             {"tan", Direction::Forward},
                                                             {"tien", Direction::Forward},
                                                             {"thoai", Direction::Back},
                                                             {"lui", Direction::Back},
                                                             {"binh", Direction::Sideways}});

constexpr auto kNumerals = std::to_array<Term<std::uint8_t>>({{"mot", 1},
                                                              {"hai", 2},
                                                              {"bay", 7},
                                                              {"ba", 3},
                                                              {"bon", 4},
                                                              {"nam", 5},
                                                              {"sau", 6},
                                                              {"tam", 8},
                                                              {"chin", 9}});

/// In lower case, and without any accent that the words above can have.
char32_t plain_letter(char32_t code) {
    constexpr auto kAccented = std::to_array<std::u32string_view>(
        {U"aáãảăấậÁÃẢĂẤẬ", U"eếềẾỀ", U"iĩìíĨÌÍ", U"oốộớợỐỘỚỢ", U"uùưữÙƯỮ", U"yỹỸ"});
    if (code < 0x80) {
        return ascii_lower(code);
    }
    const auto found = std::ranges::find_if(kAccented, [code](std::u32string_view letters) {
        return letters.find(code) != std::u32string_view::npos;
    });
    return found == kAccented.end() ? code : found->front();
}

/// An accent that is stored as a character of its own, after its letter.
bool is_combining(char32_t code) {
    return code >= 0x300 && code <= 0x36F;
}

template <class Meaning, std::size_t Size>
std::optional<Meaning> take_any(Scanner& scanner, const std::array<Term<Meaning>, Size>& terms) {
    const char32_t first = plain_letter(scanner.peek());
    for (const auto& [letters, meaning] : terms) {
        if (first != static_cast<char32_t>(letters[0])) {
            continue;
        }
        Scanner ahead = scanner;
        const auto takes = [&ahead](char letter) {
            const bool fits = plain_letter(ahead.take()) == static_cast<char32_t>(letter);
            while (is_combining(ahead.peek())) {
                ahead.take();
            }
            return fits;
        };
        if (std::ranges::all_of(letters, takes)) {
            scanner = ahead;
            return meaning;
        }
    }
    return std::nullopt;
}

/// From 1 to 9, or 0 if no digit or numeral comes next.
std::uint8_t take_number(Scanner& scanner) {
    return is_ascii_digit(scanner.peek()) ? static_cast<std::uint8_t>(scanner.take() - '0')
                                          : take_any(scanner, kNumerals).value_or(0);
}

/// The direction and its number. Nothing is taken unless both are there.
bool take_step(Scanner& scanner, FileMove& move) {
    Scanner ahead = scanner;
    ahead.take_blanks();
    const std::optional<Direction> direction = take_any(ahead, kDirections);
    if (!direction) {
        return false;
    }
    ahead.take_blanks();
    move.direction = *direction;
    move.number = take_number(ahead);
    if (move.number == 0) {
        return false;
    }
    scanner = ahead;
    return true;
}

/// What follows a piece's letter: 2, t, t3, or 23 for the second soldier on file 3.
bool take_short_origin(Scanner& scanner, FileMove& move) {
    move.place = take_any(scanner, kPlaceLetters).value_or(Place::Unsaid);
    if (is_ascii_digit(scanner.peek())) {
        move.file = take_number(scanner);
        if (move.file == 0) {
            return false;
        }
    }
    if (move.type == PieceType::Soldier && move.place == Place::Unsaid &&
        is_ascii_digit(scanner.peek())) {
        move.place = Place::Counted;
        move.ordinal = std::exchange(move.file, take_number(scanner));
        return move.file != 0;
    }
    return true;
}

/// What follows a piece's name: a place or a file.
void take_origin_word(Scanner& scanner, FileMove& move) {
    scanner.take_blanks();
    // With its accent, sáu is six.
    const bool may_be_six = Scanner{scanner}.take(U"sau");
    Scanner as_number = scanner;
    if (const std::uint8_t file = take_number(as_number); file != 0 && !may_be_six) {
        move.file = file;
        scanner = as_number;
    } else if (move.place == Place::Unsaid) {
        move.place = take_any(scanner, kPlaceWords).value_or(Place::Unsaid);
        move.place = may_be_six ? Place::RearOrSixthFile : move.place;
    }
}

/// An elephant never goes sideways, and from the palace's files it cannot reach file 1.
bool is_generals_step(const FileMove& move) {
    const bool in_palace = move.file == 0 || (move.file >= 4 && move.file <= 6);
    const bool names_no_place = move.place == Place::Unsaid || move.place == Place::RearOrSixthFile;
    return names_no_place && in_palace &&
           (move.direction == Direction::Sideways || move.number == 1);
}

template <class Terms>
bool is_one_of(std::string_view word, const Terms& terms) {
    Scanner scanner{word};
    return take_any(scanner, terms) && scanner.at_end();
}

}  // namespace

std::optional<FileMove> scan_vietnamese_move(Scanner& scanner) {
    FileMove move{.spelling = FileMove::Spelling::Vietnamese};
    Scanner ahead = scanner;
    move.place = take_any(ahead, kPlaceWords).value_or(Place::Unsaid);
    ahead.take_blanks();
    Scanner after_letter = ahead;
    const bool may_be_general = plain_letter(after_letter.take()) == 't';
    move.type = take_any(ahead, kPieces).value_or(PieceType::None);
    if (move.type == PieceType::None) {
        return std::nullopt;
    }
    const bool is_letter = ahead.offset() == after_letter.offset();

    // The origin may be left out, and "tien" is both a place and a direction.
    if (!take_step(ahead, move)) {
        if (!is_letter) {
            take_origin_word(ahead, move);
        } else if (!take_short_origin(ahead, move)) {
            return std::nullopt;
        }
        if (!take_step(ahead, move)) {
            return std::nullopt;
        }
    }
    if (may_be_general && move.type == PieceType::Elephant && is_generals_step(move)) {
        move.type = PieceType::General;
    }
    if (move.file == 0 && move.place == Place::Unsaid && move.type != PieceType::General) {
        return std::nullopt;
    }
    // One who writes accents, or digits for numbers, does not mean six by "sau".
    const std::string_view text = scanner.rest().substr(0, ahead.offset() - scanner.offset());
    if (move.place == Place::RearOrSixthFile &&
        (!std::ranges::all_of(text, is_ascii) || text.back() <= '9')) {
        move.place = Place::Rear;
    }
    scanner = ahead;
    return move;
}

std::size_t vietnamese_slip_length(std::string_view text) {
    constexpr std::size_t kLongestMove = 48;
    const std::vector<std::string_view> words = split_words(
        text.substr(0, std::min(text.substr(0, kLongestMove).find('\n'), kLongestMove)));
    const auto is_number = [](std::string_view word) {
        Scanner scanner{word};
        return take_number(scanner) != 0 && scanner.at_end();
    };
    if (words.size() < 4) {
        return 0;
    }
    const std::array fits{is_one_of(words[0], kPieces),
                          is_number(words[1]) || is_one_of(words[1], kPlaceWords),
                          is_one_of(words[2], kDirections), is_number(words[3])};
    const auto last_word_at = static_cast<std::size_t>(words[3].data() - text.data());
    return std::ranges::count(fits, true) >= 3 ? last_word_at + words[3].size() : 0;
}

}  // namespace chuhe
