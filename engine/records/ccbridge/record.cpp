#include "engine/records/ccbridge/record.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/error.h"

namespace chuhe::ccbridge {

void Record::add_tag(std::string_view name, std::string value) {
    if (!value.empty()) {
        tags.push_back({.name = std::string{name}, .value = std::move(value)});
    }
}

void Record::set_result(std::uint32_t code) {
    constexpr std::array kResults{Result::Ongoing, Result::RedWins, Result::BlackWins, Result::Draw,
                                  Result::Ongoing};
    if (code < kResults.size()) {
        result = kResults[code];
    } else {
        warnings.push_back(fmt::format("the result's code {} is not known, and is left out", code));
    }
}

void Record::set_kind(std::uint32_t code) {
    constexpr std::array<std::string_view, 5> kKinds{"", "played game", "composed game",
                                                     "played ending", "composed ending"};
    add_tag("Type", code < kKinds.size() ? std::string{kKinds[code]} : std::to_string(code));
}

void Record::set_move_number(std::uint32_t number) {
    constexpr std::uint32_t kLargest = 0xFFFF;
    if (number > kLargest) {
        warnings.push_back(fmt::format("the first move's number {} is read as 1", number));
    } else {
        counters.move_number = std::max(static_cast<int>(number), 1);
    }
}

void Record::add_step(std::size_t ply, std::optional<Move> move) {
    if (ply > Game::kMaxPlies) {
        throw InputError{fmt::format("a game holds at most {} plies", Game::kMaxPlies)};
    }
    if (steps.size() >= GameTree::kMaxMoves) {
        throw InputError{fmt::format("a game holds at most {} moves in all", GameTree::kMaxMoves)};
    }
    if (ply == 0 || ply > deepest_ply + 1) {
        throw InputError{fmt::format("move {} of the record has the ply {}, which follows no move",
                                     steps.size() + 1, ply)};
    }
    deepest_ply = std::max(deepest_ply, ply);
    steps.push_back({.ply = ply, .move = move});
}

std::string Record::text_of(std::string_view bytes, Codec& codec) {
    std::string text;
    if (bytes.empty()) {
        return text;
    }
    const std::size_t replaced = codec.replaced();
    codec.decode(bytes, text);
    if (text.size() > kLongestText) {
        throw InputError{"a comment or a field is longer than 1 MB"};
    }
    if (codec.replaced() > replaced) {
        std::string warning = fmt::format("some bytes are not {}, and were read as U+FFFD",
                                          name_of(codec.encoding()));
        if (std::ranges::find(warnings, warning) == warnings.end()) {
            warnings.push_back(std::move(warning));
        }
    }
    return with_line_feeds(text, "\r\n");
}

std::string with_line_feeds(std::string_view text, std::string_view line_break) {
    std::string result;
    for (std::size_t at = 0; (at = text.find(line_break)) != std::string_view::npos;) {
        result.append(text.substr(0, at)).append("\n");
        text.remove_prefix(at + line_break.size());
    }
    return result.append(text);
}

std::optional<Square> square_at(std::uint32_t column, std::uint32_t row) {
    if (std::cmp_greater_equal(column, kFiles) || std::cmp_greater_equal(row, kRanks)) {
        return std::nullopt;
    }
    return Square{static_cast<int>(column), kRanks - 1 - static_cast<int>(row)};
}

std::optional<Move> move_between(std::optional<Square> from, std::optional<Square> to) {
    return from && to ? std::optional{Move{*from, *to}} : std::nullopt;
}

}  // namespace chuhe::ccbridge
