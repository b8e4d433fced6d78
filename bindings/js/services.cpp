// services.wasm: the page's routes, and the package's Engine and readGames. The network is a file
// of its own, which is handed in before the first call that needs an engine.

#include <cmath>
#include <sstream>

#include "bindings/js/exchange.h"
#include "engine/bench.h"
#include "eval/built_in_network.h"
#include "eval/network_file.h"
#include "records/reader.h"
#include "web/documents.h"

namespace chuhe::js {

/// Whether JavaScript wants the work in hand to end. It cannot call in while that work runs.
EM_IMPORT(should_stop) bool should_stop();

namespace {

using web::Fields;
using web::Json;

std::unique_ptr<const Network> network;
std::unique_ptr<const Policy> policy;
std::stop_source stop;

bool heed_stop() {
    if (should_stop()) {
        stop.request_stop();
    }
    return stop.stop_requested();
}

web::Services services{{.setup = [](Engine& engine) { engine.poll_with(heed_stop); }}};
std::optional<Engine> engine;
std::istringstream file;
std::optional<GameReader> reader;

void give_json(const Json& document) {
    give(web::reply_with(document).body);
}

std::vector<SharedBook> open_built_in_book(std::string_view paths) {
    if (!paths.empty()) {
        throw InputError{"WebAssembly has no files, and so only the built-in book"};
    }
    return {built_in_book()};
}

Json report_json(const Report& report) {
    const auto line_json = [](const Variation& line) -> Json {
        const std::optional<int> mate = line.score.moves_to_mate();
        return {{"score", line.score.points()},
                {"mate", mate ? Json(*mate) : Json()},
                {"moves", web::list_json(line.moves, &Move::text)}};
    };
    return {{"bestMove", report.lines.empty() ? Json() : Json(report.best_move().text())},
            {"depth", report.depth},
            {"nodes", report.nodes},
            {"seconds", std::chrono::duration<double>{report.elapsed}.count()},
            {"lines", web::list_json(report.lines, line_json)},
            {"remarks", report.remarks}};
}

Limits limits_of(const Fields& fields) {
    Limits limits{.depth = fields.integer("depth", 1, kMaxSearchDepth),
                  .nodes = fields.integer("nodes", 1, INT64_MAX),
                  .only_moves = fields.moves("moves")};
    if (const Json& seconds = fields.any("seconds"); seconds.is_number() && seconds > 0) {
        limits.move_time = Milliseconds{std::llround(std::min(1000 * seconds.get<double>(), 1e12))};
    } else if (!seconds.is_null()) {
        Fields::refuse("seconds", "a number above zero");
    }
    if (fields.any("moves").is_array() && limits.only_moves.empty()) {
        throw InputError{"'moves' is empty, which leaves nothing to search"};
    }
    return limits;
}

/// A worker that has been started anew takes the options that its Engine had.
Json command_engine(std::string_view command, const Fields& fields) {
    const auto set_options = [](std::span<const Json> pairs) {
        for (const Json& pair : pairs) {
            const auto [name, value] = pair.get<std::array<std::string, 2>>();
            if (option_key(name) == "threads" && value != "1") {
                throw InputError{"WebAssembly searches on one thread"};
            }
            engine->set_option(name, value);
        }
    };
    if (!engine) {
        engine.emplace(open_built_in_book).poll_with(heed_stop);
        set_options(fields.list("options"));
    }
    if (command == "search") {
        const Fields limits{fields.any("limits"), {"depth", "nodes", "seconds", "moves"}};
        const auto tell = [](const Report& step) { give_json({{"progress", report_json(step)}}); };
        return report_json(engine->search(fields.game(), limits_of(limits), tell));
    }
    if (command == "evaluate") {
        return engine->evaluate(fields.game().position()).points();
    }
    if (command == "bench") {
        const BenchResult result = run_bench(*engine);
        return {{"nodes", result.nodes}, {"seconds", result.seconds()}};
    }
    command == "new_game" ? engine->new_game() : set_options(fields.list("changes"));
    return {};
}

/// The tree is one text of all its moves, a list of their parents, and the notes of those that have
/// any, since a JSON array for each move is slow. Moves are numbered from 1, and the start is 0.
Json reading_json(const Reading& reading) {
    if (!reading.is_good()) {
        const char* const hint = reading.needs_encoding ? ", which here is `encoding`" : "";
        return {{"error", reading.error + hint}};
    }
    const GameTree& game = *reading.game;
    std::string moves;
    Json parents = Json::array();
    Json annotated = Json::object();
    for (std::size_t number = 1; number <= game.size(); ++number) {
        const auto node = static_cast<GameTree::Node>(number);
        moves += game.move(node).text();
        parents.push_back(game.parent(node));
        if (const Notes& notes = game.notes(node); notes != Notes{}) {
            annotated[std::to_string(number)] = {notes.comment, notes.preface, notes.marks};
        }
    }
    Json tags = Json::object();
    for (const auto& [name, value] : game.tags()) {
        tags[name] = value;
    }
    return {{"startFen", game.start_fen()},
            {"tags", tags},
            {"result", name_of(game.result())},
            {"comment", game.notes(GameTree::kRoot).comment},
            {"warnings", reading.warnings},
            {"tree", {moves, std::move(parents), std::move(annotated)}}};
}

}  // namespace

CHUHE_EXPORT void use_network() {
    guarded([] {
        network = decode_network(std::exchange(texts[0], {}));
        policy = decode_policy(std::exchange(texts[1], {}));
    });
}

/// Takes a path, a body and the parameters in JSON. Gives the reply's head, and then its body.
CHUHE_EXPORT void route() {
    stop = {};
    guarded([] {
        const auto parameters = Json::parse(texts[2]).get<std::map<std::string, std::string>>();
        const web::Reply reply = web::answer(
            services, {texts[0], std::move(texts[1]), {parameters.begin(), parameters.end()}});
        give_json({reply.status, reply.content_type, reply.warnings});
        const auto send = [](const std::string& line) {
            give(line + '\n');
            heed_stop();
        };
        reply.stream ? reply.stream(send, stop.get_token()) : give(reply.body);
    });
}

/// Takes a command, and its fields in JSON.
CHUHE_EXPORT void command() {
    stop = {};
    guarded([] {
        const Fields fields{web::Request{.path = "", .body = texts[1]},
                            {"options", "changes", "fen", "moves", "limits"}};
        give_json({{"answer", command_engine(texts[0], fields)}});
    });
}

/// Takes a file's bytes, and the name of its encoding or nothing.
CHUHE_EXPORT void open_games() {
    guarded([] {
        reader.reset();
        file = std::istringstream{std::move(texts[0])};
        const auto named =
            texts[1].empty() ? std::nullopt : std::optional{encoding_named(texts[1])};
        reader.emplace(file, ReadOptions{.encoding = {.forced = named}});
    });
}

/// Gives null after the last.
CHUHE_EXPORT void next_game() {
    guarded([] {
        const std::optional<Reading> reading = reader->next();
        give_json(reading ? reading_json(*reading) : Json());
    });
}

}  // namespace chuhe::js

const chuhe::Network& chuhe::built_in_network() {
    return *js::network;
}

const chuhe::Policy& chuhe::built_in_policy() {
    return *js::policy;
}
