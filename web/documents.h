// Reading requests, and the pieces of JSON that several answers share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game.h"
#include "eval/score.h"
#include "web/reply.h"

namespace chuhe::web {

using Json = nlohmann::json;

/// Throws InputError for a body that is not JSON, or is nested more deeply than any request.
[[nodiscard]] Json parse_document(std::string_view body);

/// The fields of a JSON object, which must outlive this. A field that is left out or null has its
/// default. Every fault throws an InputError that names the field.
class Fields {
public:
    /// A field that is not among `known` is refused, since it is most likely misspelt.
    Fields(const Json& object, std::initializer_list<std::string_view> known);

    [[nodiscard]] const Json& any(const char* name) const;
    [[nodiscard]] std::string text(const char* name, std::string_view fallback = "") const;
    [[nodiscard]] std::optional<std::int64_t> integer(const char* name, std::int64_t min,
                                                      std::int64_t max) const;
    [[nodiscard]] bool flag(const char* name) const;
    [[nodiscard]] std::span<const Json> list(const char* name) const;
    /// A list of ICCS moves, not yet known to be legal.
    [[nodiscard]] std::vector<Move> moves(const char* name) const;
    /// From "fen" and "moves".
    [[nodiscard]] Game game() const;

    /// The one of `values` whose name_of() the field holds. The first is the default.
    template <class Value>
    [[nodiscard]] Value choice(const char* name, std::initializer_list<Value> values) const {
        const std::string given = text(name, name_of(*values.begin()));
        std::string names;
        for (const Value value : values) {
            if (name_of(value) == given) {
                return value;
            }
            names += (names.empty() ? "one of " : ", ") + std::string{name_of(value)};
        }
        refuse(name, names);
    }

    [[noreturn]] static void refuse(std::string_view name, std::string_view expected);

private:
    const Json* object_;
};

/// On one line. Invalid UTF-8 becomes U+FFFD.
[[nodiscard]] std::string to_text(const Json& document);
[[nodiscard]] Reply reply_with(const Json& document);

/// A JSON list of what `convert` makes of each item.
[[nodiscard]] Json list_json(const auto& items, auto convert) {
    Json::array_t list;
    std::ranges::transform(items, std::back_inserter(list), convert);
    return list;
}

/// "red" or "black".
[[nodiscard]] Json colour_json(Colour colour);
[[nodiscard]] Json piece_json(Piece piece, Square square);
/// A legal move in each notation, so that the page can switch between them without asking.
[[nodiscard]] Json move_json(const Position& position, Move move);
/// Moves that are played one after another.
[[nodiscard]] Json line_json(Position position, std::span<const Move> moves);
[[nodiscard]] Json score_json(Score score);
/// As score_json(), for Red, of a score that is for `side`.
[[nodiscard]] Json red_score_json(Score score, Colour side);

}  // namespace chuhe::web
