#include "tools/perft/peer_answer.h"

#include <algorithm>

#include "engine/notation/characters.h"
#include "support/text.h"

namespace chuhe::deep_perft {
namespace {

/// Such as "e0e1" or "j3-e11", whether or not the points exist.
bool is_shaped_like_a_move(std::string_view word) {
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    return word.size() >= 4 && word.size() <= 7 && !is_digit(word[0]) && is_digit(word[1]) &&
           is_digit(word.back());
}

bool is_about_nodes(std::string_view word) {
    return equals_ignoring_case(word, "nodes") || equals_ignoring_case(word, "total") ||
           equals_ignoring_case(word, "searched");
}

}  // namespace

bool PeerAnswer::read(std::string_view line, int depth, bool is_script) {
    const std::string text = replaced(line, ":", " ");
    const std::vector<std::string_view> words = split_words(text);
    if (words.empty()) {
        return false;
    }
    const auto last = parse_integer<std::uint64_t>(words.back());
    const auto second = parse_integer<std::uint64_t>(words.size() > 1 ? words[1] : "");
    if (last && (words.size() == 1 ? is_script
                                   : std::all_of(words.begin(), words.end() - 1, is_about_nodes))) {
        nodes = *last;
        return true;
    }
    if (second && words.size() == 2 && is_shaped_like_a_move(words[0])) {
        lines.push_back({.move = std::string{words[0]}, .nodes = *second});
    } else if (second && parse_integer<int>(words[0]) && words.back().ends_with("nps")) {
        if (parse_integer<int>(words[0]) == depth) {
            nodes = *second;
            return true;
        }
        shallower_nodes += *second;
        lines.clear();
    } else if (second && words.size() > 2 && is_shaped_like_a_move(words[0].substr(1))) {
        // Sjaak II puts the piece's letter first, and lists illegal moves too, with no nodes.
        if (*second > 0) {
            lines.push_back({.move = replaced(words[0].substr(1), "x", "-"), .nodes = *second});
        }
    } else if (std::ranges::none_of(split_words(replaced(unread, ":", " ")),
                                    is_shaped_like_a_move)) {
        unread = line;
    }
    return false;
}

}  // namespace chuhe::deep_perft
