#include "web/documents.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/notation/notation.h"
#include "support/error.h"
#include "support/text.h"

namespace chuhe::web {
namespace {

/// Checked before parsing, because a body of opening brackets takes a hundred times its size.
void refuse_deep_nesting(std::string_view body) {
    constexpr int kMaxNesting = 16;
    int depth = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < body.size(); ++i) {
        const char c = body[i];
        if (c == '"') {
            in_string = !in_string;
        } else if (in_string) {
            i += c == '\\' ? 1 : 0;
        } else if (c == '[' || c == '{') {
            if (++depth > kMaxNesting) {
                throw InputError{"the body is nested too deeply"};
            }
        } else if (c == ']' || c == '}') {
            --depth;
        }
    }
}

Json parse_document(std::string_view body) {
    refuse_deep_nesting(body);
    try {
        return Json::parse(body);
    } catch (const Json::parse_error& error) {
        throw InputError{fmt::format("the body is not JSON: it goes wrong at byte {}", error.byte)};
    } catch (const Json::out_of_range&) {
        throw InputError{"the body holds a number that is too large"};
    }
}

}  // namespace

Fields::Fields(const Json& object, std::initializer_list<std::string_view> known)
    : object_{&object} {
    require_known(known);
}

Fields::Fields(const Request& request, std::initializer_list<std::string_view> known)
    : parsed_body_{std::make_unique<Json>(parse_document(request.body))},
      object_{parsed_body_.get()} {
    require_known(known);
}

void Fields::require_known(std::initializer_list<std::string_view> known) const {
    if (!object_->is_object()) {
        throw InputError{fmt::format("expected a JSON object, not {}", object_->type_name())};
    }
    for (const auto& field : object_->items()) {
        if (std::ranges::find(known, field.key()) == known.end()) {
            throw InputError{"unknown field " + in_quotes(field.key())};
        }
    }
}

const Json& Fields::any(const char* name) const {
    static const Json absent;
    const auto field = object_->find(name);
    return field == object_->end() ? absent : *field;
}

std::string Fields::text(const char* name, std::string_view fallback) const {
    const Json& field = any(name);
    if (!field.is_null() && !field.is_string()) {
        refuse(name, "a string");
    }
    return field.is_null() ? std::string{fallback} : field.get<std::string>();
}

std::optional<std::int64_t> Fields::integer(const char* name, std::int64_t min,
                                            std::int64_t max) const {
    const Json& field = any(name);
    if (field.is_null()) {
        return std::nullopt;
    }
    const bool too_large =
        field.is_number_unsigned() && std::cmp_greater(field.get<std::uint64_t>(), max);
    if (!field.is_number_integer() || too_large || field.get<std::int64_t>() < min ||
        field.get<std::int64_t>() > max) {
        refuse(name, fmt::format("a whole number from {} to {}", min, max));
    }
    return field.get<std::int64_t>();
}

std::span<const Json> Fields::list(const char* name) const {
    const Json& field = any(name);
    if (field.is_null()) {
        return {};
    }
    if (!field.is_array()) {
        refuse(name, "a list");
    }
    return field.get_ref<const Json::array_t&>();
}

bool Fields::flag(const char* name) const {
    const Json& field = any(name);
    if (!field.is_null() && !field.is_boolean()) {
        refuse(name, "true or false");
    }
    return field == true;
}

std::vector<Move> Fields::moves(const char* name) const {
    std::vector<Move> moves;
    for (const Json& item : list(name)) {
        const std::optional<Move> move =
            item.is_string() ? Move::parse(item.get_ref<const std::string&>()) : std::nullopt;
        if (!move) {
            refuse(name, fmt::format("a list of moves like h2e2, which item {} is not",
                                     moves.size() + 1));
        }
        moves.push_back(*move);
    }
    return moves;
}

Game Fields::game() const {
    Game game = Game::from_fen(text("fen", kStartFen));
    for (const Move move : moves("moves")) {
        game.play(move);
    }
    return game;
}

void Fields::refuse(std::string_view name, std::string_view expected) {
    throw InputError{fmt::format("{} must be {}", in_quotes(name), expected)};
}

Reply reply_with(const Json& document) {
    return {.body = document.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

Reply refusal_of(const std::exception& error) {
    if (dynamic_cast<const EnginesBusy*>(&error)) {
        return refusal(Status::Busy, error.what());
    }
    const bool is_input = dynamic_cast<const InputError*>(&error) != nullptr;
    Reply reply = refusal(is_input ? Status::BadRequest : Status::InternalError, error.what());
    if (const auto* doubt = dynamic_cast<const UnknownEncoding*>(&error)) {
        const auto choice = [doubt](Encoding encoding) -> Json {
            const auto shown = std::ranges::find(doubt->decodings, encoding, &Decoding::encoding);
            return {{"name", name_of(encoding)},
                    {"sample", shown == doubt->decodings.end() ? "" : shown->text}};
        };
        reply.body =
            reply_with({{"error", error.what()}, {"encodings", list_json(kEncodings, choice)}})
                .body;
    }
    return reply;
}

Reply reply_in_lines(std::function<void(const SendJson&, const std::stop_token&)> work) {
    return {.content_type = "application/x-ndjson",
            .stream = [work = std::move(work)](const SendLine& send, const std::stop_token& stop) {
                try {
                    work([&send](const Json& line) { send(reply_with(line).body); }, stop);
                } catch (const std::exception& error) {
                    send(refusal_of(error).body);
                }
            }};
}

Json colour_json(Colour colour) {
    return colour == Colour::Red ? "red" : "black";
}

Json piece_json(Piece piece, Square square) {
    return {{"piece", std::string(1, piece.letter())}, {"square", square.text()}};
}

Json move_json(const Position& position, Move move) {
    return {{"iccs", move.text()},
            {"wxf", move_text(position, move, Notation::Wxf)},
            {"chinese", move_text(position, move, Notation::Chinese)}};
}

Json line_json(Position position, std::span<const Move> moves) {
    Json line = Json::array();
    for (const Move move : moves) {
        line.push_back(move_json(position, move));
        position.make(move);
    }
    return line;
}

Json score_json(Score score, Colour side) {
    score = side == Colour::Red ? score : -score;
    // Counted from the winner's side, so that a mate is as far away whichever side it is shown for.
    const int moves = (score.plies_to_mate() + 1) / 2;
    const int mate = score.is_win() ? moves : -moves;
    return {{"points", score.points()}, {"mate", score.is_mate() ? Json(mate) : Json()}};
}

}  // namespace chuhe::web
