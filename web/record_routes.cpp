// A record crosses the interface as a flat list of moves, each naming its parent, so that neither
// side recurses over a long game.

#include <fmt/format.h>

#include <sstream>
#include <utility>

#include "records/diagram.h"
#include "records/reader.h"
#include "records/writer.h"
#include "support/error.h"
#include "support/text.h"
#include "web/documents.h"
#include "web/limits.h"
#include "web/routes.h"

namespace chuhe::web {
namespace {

/// A node of a tree, with the position that it stands for.
struct Visit {
    GameTree::Node node;
    Position position;
};

void check_record_size(std::size_t moves) {
    if (moves > kMaxRecordMoves) {
        throw InputError{fmt::format("the game has {} moves, and the page takes at most {}", moves,
                                     kMaxRecordMoves)};
    }
}

Json notes_json(const Notes& notes) {
    Json json = Json::object();
    if (!notes.comment.empty()) {
        json["comment"] = notes.comment;
    }
    if (!notes.preface.empty()) {
        json["preface"] = notes.preface;
    }
    for (const Mark mark : notes.marks) {
        json["marks"].push_back(static_cast<int>(mark));
    }
    return json;
}

Notes notes_of(const Json& json) {
    if (json.is_null()) {
        return {};
    }
    const Fields fields{json, {"comment", "preface", "marks"}};
    Notes notes{.comment = fields.text("comment"), .preface = fields.text("preface")};
    for (const Json& mark : fields.list("marks")) {
        if (!mark.is_number_unsigned() || mark.get<std::uint64_t>() > UINT8_MAX) {
            Fields::refuse("marks", "a list of whole numbers from 0 to 255");
        }
        notes.marks.push_back(static_cast<Mark>(mark.get<std::uint8_t>()));
    }
    return notes;
}

Json record_json(const GameTree& game) {
    check_record_size(game.size());
    const auto pair = [](const Tag& tag) { return Json::array({tag.name, tag.value}); };
    Json nodes = Json::array();
    std::vector<Visit> visits{{GameTree::kRoot, game.start()}};
    for (std::size_t index = 0; index < visits.size(); ++index) {
        const Visit parent = visits[index];
        for (auto node = game.next(parent.node); node; node = game.alternative(*node)) {
            nodes.push_back({{"parent", static_cast<std::int64_t>(index) - 1},
                             {"move", move_json(parent.position, game.move(*node))},
                             {"notes", notes_json(game.notes(*node))}});
            visits.push_back({*node, parent.position});
            visits.back().position.make(game.move(*node));
        }
    }
    return {{"fen", game.start_fen()},
            {"tags", list_json(game.tags(), pair)},
            {"result", name_of(game.result())},
            {"notes", notes_json(game.notes(GameTree::kRoot))},
            {"nodes", std::move(nodes)}};
}

void add_node(GameTree& game, std::vector<Visit>& visits, const Json& json) {
    const Fields fields{json, {"parent", "move", "notes"}};
    const std::int64_t previous = std::ssize(visits) - 2;
    const std::int64_t parent = fields.integer("parent", -1, previous).value_or(previous);
    const std::optional<Move> move =
        Move::parse(Fields{fields.any("move"), {"iccs", "wxf", "chinese"}}.text("iccs"));
    if (!move) {
        Fields::refuse("iccs", "a move like h2e2");
    }
    Visit visit = visits[static_cast<std::size_t>(parent + 1)];
    visit.node = game.add(visit.node, visit.position, *move);
    visit.position.make(*move);
    game.notes(visit.node) = notes_of(fields.any("notes"));
    visits.push_back(visit);
}

GameTree record_of(const Json& json) {
    constexpr std::size_t kMaxTags = 1000;
    const Fields fields{json, {"fen", "tags", "result", "notes", "nodes"}};
    const ParsedFen start = parse_fen(fields.text("fen", kStartFen));
    GameTree game{start.position, start.counters};
    game.set_result(fields.choice(
        "result", {Result::Ongoing, Result::RedWins, Result::BlackWins, Result::Draw}));
    game.notes(GameTree::kRoot) = notes_of(fields.any("notes"));
    const std::span<const Json> tags = fields.list("tags");
    for (const Json& tag : tags) {
        if (tags.size() > kMaxTags || !tag.is_array() || tag.size() != 2 || !tag[0].is_string() ||
            !tag[1].is_string()) {
            Fields::refuse("tags", fmt::format("at most {} pairs of strings", kMaxTags));
        }
        game.set_tag(tag[0].get<std::string>(), tag[1].get<std::string>());
    }
    check_record_size(fields.list("nodes").size());
    std::vector<Visit> visits{{GameTree::kRoot, game.start()}};
    for (const Json& node : fields.list("nodes")) {
        add_node(game, visits, node);
    }
    return game;
}

/// How a game is listed among those of its file.
std::string title_of(const Reading& reading) {
    std::string title;
    for (const std::string_view name : {"Red", "Black", "Title", "Event", "Date"}) {
        const std::string_view value = reading.game ? reading.game->tag(name) : "";
        if (value.find_first_not_of("?.- ") != std::string_view::npos) {
            title += (title.empty() ? "" : " · ") + std::string{value};
        }
    }
    return title;
}

}  // namespace

Reply answer_import(const Request& request) {
    const auto wanted = parse_integer<std::size_t>(request.game.empty() ? "1" : request.game);
    if (!wanted || *wanted < 1 || *wanted > kMaxGamesListed) {
        Fields::refuse("game", fmt::format("a whole number from 1 to {}", kMaxGamesListed));
    }
    std::istringstream input{std::string{request.body}};
    GameReader reader{input};
    std::vector<std::string> titles;
    std::optional<Reading> chosen;
    std::optional<Reading> reading = reader.next();
    for (; reading && titles.size() < kMaxGamesListed; reading = reader.next()) {
        titles.push_back(title_of(*reading));
        if (titles.size() == *wanted) {
            chosen = std::move(reading);
        } else if (chosen && !request.wants_titles) {
            reading.reset();
            break;
        }
    }
    if (!chosen) {
        throw InputError{
            fmt::format("there is no game {}: the file has {}", *wanted, titles.size())};
    }
    // A damaged game must not hide the others of its file, so what is left of it is given.
    if (!chosen->is_good() && titles.size() == 1) {
        throw InputError{chosen->error};
    }
    if (!chosen->is_good()) {
        chosen->warnings.push_back(chosen->error);
    }
    if (reading) {
        chosen->warnings.push_back(
            fmt::format("only the first {} games are listed", titles.size()));
    }
    return reply_with({{"record", record_json(chosen->game.value_or(GameTree{}))},
                       {"titles", request.wants_titles ? Json(titles) : Json::array()},
                       {"warnings", chosen->warnings}});
}

Reply answer_games(const Request& request) {
    const auto file = std::make_shared<std::istringstream>(std::string{request.body});
    const auto size = static_cast<double>(request.body.size());
    return {.stream = [file, size](const SendLine& send, const std::stop_token& stop) {
        constexpr std::size_t kGamesInPart = 500;
        GameReader reader{*file};
        Json::array_t games;
        const auto send_part = [&](double done) {
            send(to_text({{"games", std::exchange(games, {})}, {"done", done}}));
        };
        for (std::size_t count = 0; count < kMaxGamesListed && !stop.stop_requested(); ++count) {
            const std::optional<Reading> reading = reader.next();
            if (!reading) {
                break;
            }
            games.push_back({{"title", title_of(*reading)}});
            if (games.size() == kGamesInPart) {
                send_part(1 - (static_cast<double>(file->rdbuf()->in_avail()) / size));
            }
        }
        send_part(1);
    }};
}

Reply answer_diagram(const Request& request) {
    const Json document = parse_document(request.body);
    const Fields fields{document, {"fen", "moves", "flipped"}};
    return {
        .body = diagram_svg(fields.game(), fields.flag("flipped") ? Colour::Black : Colour::Red),
        .content_type = "image/svg+xml"};
}

Reply answer_export(const Request& request) {
    const Json document = parse_document(request.body);
    const Fields fields{document, {"record", "format", "notation"}};
    GameWriter writer{
        {.format = fields.choice("format", {Format::Pgn, Format::Xqf, Format::DhtmlXq}),
         .notation = fields.choice("notation", {Notation::Iccs, Notation::Wxf, Notation::Chinese,
                                                Notation::Traditional, Notation::Vietnamese})}};
    if (!fields.any("record").is_object()) {
        Fields::refuse("record", "an object");
    }
    WrittenGame written = writer.write(record_of(fields.any("record")));
    return {.body = std::move(written.bytes),
            .content_type = "application/octet-stream",
            .warnings = Json(written.warnings).dump(-1, ' ', true, Json::error_handler_t::replace)};
}

}  // namespace chuhe::web
