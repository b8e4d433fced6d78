#include "tools/perft/peer_answer.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/notation/characters.h"
#include "support/text.h"

namespace chuhe::deep_perft {
namespace {

/// Such as "e0e1" or "j3e11", whether or not the points exist.
bool is_shaped_like_a_move(std::string_view word) {
    const auto is_digit = [](char letter) {
        return is_ascii_digit(static_cast<unsigned char>(letter));
    };
    return word.size() >= 4 && word.size() <= 7 && !is_digit(word[0]) && is_digit(word[1]) &&
           is_digit(word.back());
}

bool is_about_nodes(std::string_view word) {
    return equals_ignoring_case(word, "nodes") || equals_ignoring_case(word, "total") ||
           equals_ignoring_case(word, "searched");
}

}  // namespace

bool AnswerReader::read(std::string line) {
    std::ranges::replace(line, ':', ' ');
    const Words words = split_words(line);
    if (words.size() > 2 && parse_integer<std::uint64_t>(words[1])) {
        return read_table_row(words);
    }
    const std::optional<std::uint64_t> nodes =
        words.empty() ? std::nullopt : parse_integer<std::uint64_t>(words.back());
    if (!nodes) {
        return false;
    }
    if (words.size() == 2 && is_shaped_like_a_move(words[0])) {
        answer_.lines.push_back({.move = std::string{words[0]}, .nodes = *nodes});
        return false;
    }
    answer_.nodes = *nodes;
    return words.size() == 1 ? is_script_
                             : std::all_of(words.begin(), words.end() - 1, is_about_nodes);
}

bool AnswerReader::read_table_row(const Words& words) {
    const std::uint64_t nodes = parse_integer<std::uint64_t>(words[1]).value();
    if (const std::optional<int> depth = parse_integer<int>(words[0]);
        depth && words.back().ends_with("nps")) {
        if (*depth == depth_) {
            answer_.nodes = nodes;
            return true;
        }
        shallower_nodes_ += nodes;
        answer_.lines.clear();
        return false;
    }
    // The piece's letter comes first. Illegal moves are listed too, with no nodes.
    std::string move{words[0].substr(1)};
    std::ranges::replace(move, 'x', '-');
    if (is_shaped_like_a_move(move) && nodes > 0) {
        answer_.lines.push_back({.move = std::move(move), .nodes = nodes});
    }
    return false;
}

PeerAnswer AnswerReader::finish(Seconds time) {
    const auto asked = static_cast<double>(answer_.nodes);
    answer_.time =
        asked > 0 ? time * asked / (asked + static_cast<double>(shallower_nodes_)) : time;
    return std::move(answer_);
}

}  // namespace chuhe::deep_perft
