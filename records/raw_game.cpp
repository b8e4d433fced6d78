#include "records/raw_game.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "records/encoding/text_stream.h"
#include "support/error.h"

namespace chuhe {

void RawGame::add_tag(std::string_view name, std::string value) {
    if (!value.empty()) {
        tags.push_back({.name = std::string{name}, .value = std::move(value)});
    }
}

RawStep& RawGame::add_step(std::size_t ply, std::optional<Move> move) {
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
    steps.reserve(GameTree::kUsualMoves);
    deepest_ply = std::max(deepest_ply, ply);
    return steps.emplace_back(RawStep{.ply = ply, .move = move});
}

std::vector<std::string*> RawGame::texts() {
    std::vector<std::string*> all;
    all.reserve(tags.size() + 1 + steps.size());
    for (Tag& tag : tags) {
        all.push_back(&tag.value);
    }
    all.push_back(&comment);
    for (RawStep& step : steps) {
        all.push_back(&step.comment);
    }
    return all;
}

std::string RawGame::text_of(std::string_view bytes, Codec& codec) {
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

std::optional<Move> move_between(std::optional<Square> from, std::optional<Square> to) {
    return from && to ? std::optional{Move{*from, *to}} : std::nullopt;
}

}  // namespace chuhe
