// A slip is found by trying every edit that might mend it.
#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "engine/notation/words.h"

namespace chuhe {
namespace {

/// One character for each part that a move can have.
constexpr std::u32string_view kParts = U"炮五进Ch5+-";
/// Enough for the longest move, an added character, and a look at what follows.
constexpr std::size_t kSlipWindow = 12;
constexpr std::size_t kLongestSlip = 7;

/// Algebraic moves and numbered soldiers are one edit away from too many words and dates.
bool is_distinctive(const WrittenMove& move) {
    const auto* const point = std::get_if<PointMove>(&move);
    const auto* const file_move = std::get_if<FileMove>(&move);
    return point != nullptr ? point->may_be_coordinates()
                            : file_move == nullptr || file_move->place != FileMove::Place::Counted;
}

/// How many characters follow the move that `codes` starts with, if that is a whole word.
std::optional<std::size_t> count_after_move(std::u32string_view codes) {
    std::string text;
    for (const char32_t code : codes) {
        append_utf8(text, code);
    }
    const MoveWord word = scan_word(text);
    const std::string_view rest = std::string_view{text}.substr(word.text.size());
    if (word.kind != MoveWord::Kind::Move || !is_distinctive(word.move) ||
        (!rest.empty() && scan_word(rest).kind == MoveWord::Kind::Other)) {
        return std::nullopt;
    }
    std::size_t count = 0;
    for (Scanner scanner{rest}; !scanner.at_end(); scanner.take()) {
        ++count;
    }
    return count;
}

/// `codes` after each edit at `at`.
std::vector<std::u32string> edits_at(const std::u32string& codes, std::size_t at) {
    std::vector<std::u32string> edits;
    for (const char32_t part : kParts) {
        edits.push_back(std::u32string{codes}.replace(at, 1, 1, part));
        edits.push_back(std::u32string{codes}.insert(at, 1, part));
    }
    edits.push_back(std::u32string{codes}.erase(at, 1));
    if (at + 1 < codes.size()) {
        std::u32string& swapped = edits.emplace_back(codes);
        std::swap(swapped[at], swapped[at + 1]);
    }
    return edits;
}

}  // namespace

std::size_t slip_length(std::string_view text) {
    if (is_garbled(text)) {
        return scan_word(text).text.size();
    }
    if (const std::size_t length = vietnamese_slip_length(text); length > 0) {
        return length;
    }
    std::u32string codes;
    std::vector<std::size_t> ends{0};
    for (Scanner scanner{text};
         !scanner.at_end() && scanner.peek() != '\n' && codes.size() < kSlipWindow;) {
        codes += scanner.take();
        ends.push_back(scanner.offset());
    }
    // A move has four characters or more, and one edit mends one. This spares prose the search.
    const auto is_foreign = [](char32_t code) { return code >= 0x80 && !is_move_glyph(code); };
    if (std::ranges::count_if(std::u32string_view{codes}.substr(0, 4), is_foreign) > 1) {
        return 0;
    }
    const auto is_alphanumeric = [](char32_t code) { return code >= 'A' || is_ascii_digit(code); };
    std::size_t longest = 0;
    for (std::size_t at = 0; at <= std::min(codes.size(), kLongestSlip - 1); ++at) {
        for (const std::u32string& edited : edits_at(codes, at)) {
            const std::optional<std::size_t> after = count_after_move(edited);
            // The edit must lie in the move, and a rule of dashes is none.
            if (after && edited.size() - *after > at &&
                std::ranges::any_of(codes.substr(0, codes.size() - *after), is_alphanumeric)) {
                longest = std::max(longest, codes.size() - *after);
            }
        }
    }
    return ends[longest];
}

}  // namespace chuhe
