// What the routes share: their form, reading a request, and the pieces of JSON in their answers.
#pragma once

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <vector>

#include "engine/game.h"
#include "eval/score.h"
#include "records/encoding/encoding.h"
#include "web/routes.h"

namespace chuhe::web {

using Json = nlohmann::json;

/// Throws InputError for a request that it refuses. It may take the request's body for its own.
using Route = Reply (*)(Services&, Request&);
/// By the last word of the path.
using RouteTable = std::map<std::string_view, Route>;

[[nodiscard]] RouteTable position_routes();
[[nodiscard]] RouteTable engine_routes();
[[nodiscard]] RouteTable record_routes();

/// The fields of a JSON object. A field that is left out or null has its default. Every fault
/// throws an InputError that names the field.
class Fields {
public:
    /// `object` must outlive this. A field that is not among `known` is refused, since it is most
    /// likely misspelt.
    Fields(const Json& object, std::initializer_list<std::string_view> known);
    /// The same for a request's body.
    Fields(const Request& request, std::initializer_list<std::string_view> known);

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
    void require_known(std::initializer_list<std::string_view> known) const;

    std::unique_ptr<const Json> parsed_body_;
    const Json* object_;
};

/// On one line. Invalid UTF-8 becomes U+FFFD.
[[nodiscard]] Reply reply_with(const Json& document);

/// The refusal for what a route threw.
[[nodiscard]] Reply refusal_of(const std::exception& error);

using SendJson = std::function<void(const Json&)>;
/// A stream of the documents that `work` sends. An exception becomes a last line with "error".
[[nodiscard]] Reply reply_in_lines(
    std::function<void(const SendJson&, const std::stop_token&)> work);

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
/// For Red, of a score that is for `side`.
[[nodiscard]] Json score_json(Score score, Colour side = Colour::Red);

}  // namespace chuhe::web
