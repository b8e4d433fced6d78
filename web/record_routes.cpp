// A record crosses the interface as a flat list of moves, each naming its parent, so that neither
// side recurses over a long game.

#include <fmt/format.h>

#include <sstream>
#include <utility>

#include "bitboard/movegen.h"
#include "records/reader.h"
#include "records/review/annotation.h"
#include "records/writer.h"
#include "support/error.h"
#include "support/text.h"
#include "web/documents.h"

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

Json tags_json(const GameTree& game) {
    return list_json(game.tags(),
                     [](const Tag& tag) { return Json::array({tag.name, tag.value}); });
}

Json record_json(const GameTree& game) {
    check_record_size(game.size());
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
            {"tags", tags_json(game)},
            {"result", name_of(game.result())},
            {"notes", notes_json(game.notes(GameTree::kRoot))},
            {"nodes", std::move(nodes)}};
}

Move move_of(const Json& json) {
    const std::optional<Move> move =
        Move::parse(Fields{json, {"iccs", "wxf", "chinese"}}.text("iccs"));
    if (!move) {
        Fields::refuse("iccs", "a move like h2e2");
    }
    return *move;
}

void add_node(GameTree& game, std::vector<Visit>& visits, const Json& json) {
    const Fields fields{json, {"parent", "move", "notes"}};
    const std::int64_t previous = std::ssize(visits) - 2;
    const std::int64_t parent = fields.integer("parent", -1, previous).value_or(previous);
    const Move move = move_of(fields.any("move"));
    Visit visit = visits[static_cast<std::size_t>(parent + 1)];
    visit.node = game.add(visit.node, visit.position, move);
    visit.position.make(move);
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

/// The inverse of a line of the review route, for `move` in `position`.
MoveReview assessment_of(const Json& json, const Position& position, Move move) {
    const Fields fields{json,
                        {"ply", "score", "best", "best_score", "line", "judgement", "lost_chance",
                         "accuracy", "book", "leaves_book", "remarks"}};
    const auto score_of = [&](const char* name) {
        const int most = Score::mate_in(0).points();
        const auto points =
            Fields{fields.any(name), {"points", "mate"}}.integer("points", -most, most);
        const Score for_red{static_cast<int>(points.value_or(0))};
        return position.side_to_move() == Colour::Red ? for_red : -for_red;
    };
    MoveReview review{.move = move,
                      .mover = position.side_to_move(),
                      .score = score_of("score"),
                      .best = {score_of("best_score"), {move_of(fields.any("best"))}},
                      .judgement = fields.choice(
                          "judgement", {Judgement::Best, Judgement::Good, Judgement::Inaccuracy,
                                        Judgement::Mistake, Judgement::Blunder}),
                      .leaves_book = fields.flag("leaves_book")};
    if (!is_legal(position, review.best.moves.front())) {
        Fields::refuse("best", "a legal move");
    }
    if (const std::span<const Json> line = fields.list("line"); !line.empty()) {
        std::ranges::transform(line.subspan(1), std::back_inserter(review.best.moves), move_of);
    }
    const Json& lost = fields.any("lost_chance");
    review.lost_chance = lost.is_number()
                             ? lost.get<double>()
                             : winning_chance(review.best.score) - winning_chance(review.score);
    return review;
}

Review review_of(std::span<const Json> assessments, const GameTree& game) {
    const std::vector<GameTree::Node> line = game.main_line();
    if (assessments.size() > line.size()) {
        Fields::refuse("review", "no longer than the main line");
    }
    Review review{.complete = assessments.size() == line.size()};
    Position position = game.start();
    for (const Json& json : assessments) {
        review.moves.push_back(assessment_of(json, position, game.move(line[review.moves.size()])));
        position.make(review.moves.back().move);
    }
    return review;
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

/// All that a library needs to list a game, and to keep it without its file.
Json whole_listing(const Reading& reading) {
    static const GameTree blank;
    const GameTree& game = reading.game ? *reading.game : blank;
    return {{"tags", tags_json(game)},          {"result", name_of(game.result())},
            {"plies", game.main_line().size()}, {"pgn", to_pgn(game)},
            {"warnings", reading.warnings},     {"damage", reading.error}};
}

std::string parameter_of(const Request& request, const std::string& name, const char* fallback) {
    const auto found = request.parameters.find(name);
    return found == request.parameters.end() || found->second.empty() ? fallback : found->second;
}

ReadOptions options_of(const Request& request) {
    const std::string name = parameter_of(request, "encoding", "");
    return name.empty() ? ReadOptions{} : ReadOptions{.encoding = {.forced = encoding_named(name)}};
}

/// The games of the file that is a request's body.
class Upload {
public:
    explicit Upload(Request& request)
        : size_{request.body.size()},
          bytes_{std::move(request.body)},
          reader_{bytes_, options_of(request)} {}

    /// Throws InputError if the encoding is in doubt, or past the limit, so that nobody takes a
    /// part of a file for the whole.
    std::optional<Reading> next() {
        std::optional<Reading> reading = reader_.next();
        if (reading && reading->needs_encoding) {
            // Without its last clause, which UnknownEncoding adds again.
            throw UnknownEncoding{reading->error.substr(0, reading->error.rfind(';')),
                                  reading->decodings};
        }
        if (reading && ++count_ > kMaxGamesListed) {
            throw InputError{
                fmt::format("the file has more than {} games; split it", kMaxGamesListed)};
        }
        return reading;
    }

    /// From 0 to 1.
    [[nodiscard]] double share_read() const {
        const std::streamsize left = std::max<std::streamsize>(bytes_.rdbuf()->in_avail(), 0);
        return 1 - (static_cast<double>(left) / static_cast<double>(size_));
    }

private:
    std::size_t size_;
    std::istringstream bytes_;
    GameReader reader_;
    std::size_t count_ = 0;
};

/// As many as fit a header of HTTP, which proxies and browsers allow only a few kilobytes.
std::string warnings_json(std::vector<std::string> warnings) {
    constexpr std::size_t kMostBytes = 4000;
    const auto text_of = [](const Json& json) {
        return json.dump(-1, ' ', true, Json::error_handler_t::replace);
    };
    std::size_t bytes = 0;
    const auto excess = std::ranges::find_if(warnings, [&](const std::string& warning) {
        bytes += text_of(warning).size() + 1;
        return bytes > kMostBytes;
    });
    if (excess != warnings.end()) {
        *excess = fmt::format("{} more warnings are left out", warnings.end() - excess);
        warnings.erase(excess + 1, warnings.end());
    }
    return text_of(warnings);
}

Reply answer_import(Services& /*services*/, Request& request) {
    const auto wanted = parse_integer<std::size_t>(parameter_of(request, "game", "1"));
    if (!wanted || *wanted < 1 || *wanted > kMaxGamesListed) {
        Fields::refuse("game", fmt::format("a whole number from 1 to {}", kMaxGamesListed));
    }
    const bool wants_titles = parameter_of(request, "titles", "yes") != "no";
    Upload file{request};
    std::vector<std::string> titles;
    std::optional<Reading> chosen;
    while (std::optional<Reading> reading = file.next()) {
        titles.push_back(title_of(*reading));
        if (titles.size() == *wanted) {
            chosen = std::move(reading);
        } else if (chosen && !wants_titles) {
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
    return reply_with({{"record", record_json(chosen->game.value_or(GameTree{}))},
                       {"titles", wants_titles ? Json(titles) : Json::array()},
                       {"warnings", chosen->warnings}});
}

Reply answer_games(Services& /*services*/, Request& request) {
    const bool is_whole = parameter_of(request, "whole", "no") == "yes";
    const auto file = std::make_shared<Upload>(request);
    return reply_in_lines([file, is_whole](const SendJson& send, const std::stop_token& stop) {
        constexpr std::size_t kGamesInPart = 500;
        Json::array_t games;
        while (const std::optional<Reading> reading = file->next()) {
            if (stop.stop_requested()) {
                throw InputError{"the list was cut short"};
            }
            games.push_back(is_whole ? whole_listing(*reading) : Json::object());
            games.back()["title"] = title_of(*reading);
            if (games.size() == kGamesInPart) {
                send({{"games", std::exchange(games, {})}, {"done", file->share_read()}});
            }
        }
        send({{"games", games}, {"done", 1.0}});
    });
}

Reply answer_diagram(Services& /*services*/, Request& request) {
    const Fields fields{request, {"fen", "moves", "flipped"}};
    return {
        .body = diagram_svg(fields.game(), fields.flag("flipped") ? Colour::Black : Colour::Red),
        .content_type = "image/svg+xml"};
}

Reply answer_notes(Services& /*services*/, Request& request) {
    const auto persons_part = [](const Json& json) {
        Notes notes = notes_of(json);
        remove_review(notes);
        return notes_json(notes);
    };
    return reply_with(
        {{"notes", list_json(Fields{request, {"notes"}}.list("notes"), persons_part)}});
}

Reply answer_export(Services& /*services*/, Request& request) {
    const Fields fields{request, {"record", "review", "format", "notation"}};
    const WriteOptions options{
        .format = fields.choice("format", {Format::Pgn, Format::Xqf, Format::DhtmlXq}),
        .notation = fields.choice("notation", {Notation::Iccs, Notation::Wxf, Notation::Chinese,
                                               Notation::Traditional, Notation::Vietnamese})};
    if (!fields.any("record").is_object()) {
        Fields::refuse("record", "an object");
    }
    GameTree game = record_of(fields.any("record"));
    annotate(game, review_of(fields.list("review"), game), options.notation);
    WrittenGame written = GameWriter{options}.write(game);
    return {.body = std::move(written.bytes),
            .content_type = "application/octet-stream",
            .warnings = warnings_json(std::move(written.warnings))};
}

}  // namespace

RouteTable record_routes() {
    return {{"import", answer_import},
            {"games", answer_games},
            {"diagram", answer_diagram},
            {"notes", answer_notes},
            {"export", answer_export}};
}

}  // namespace chuhe::web
