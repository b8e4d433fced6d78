// The interface as a client sees it, over a real connection to a server in this process.

#include "tools/serve/server.h"

#include <gtest/gtest.h>
#include <httplib.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <thread>

#include "eval/wdl.h"
#include "records/books/open.h"
#include "support/error.h"
#include "tests/support/scratch_folder.h"
#include "tools/os/listener.h"
#include "tools/serve/streaming.h"
#include "tools/tablebase/retrograde.h"
#include "web/limits.h"

namespace chuhe::web {
namespace {

using Json = nlohmann::json;

constexpr const char* kMateInOne = "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 0 1";

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

template <class Condition>
bool eventually(Condition condition) {
    for (int attempt = 0; attempt < 2000; ++attempt) {
        if (condition()) {
            return true;
        }
        std::this_thread::sleep_for(Milliseconds{10});
    }
    return false;
}

httplib::Client client_of(int port) {
    httplib::Client client{"127.0.0.1", port};
    client.set_read_timeout(120);
    return client;
}

/// A client that starts the longest search, and hangs up when it is destroyed.
std::jthread open_tab(int port) {
    return std::jthread{[port](const std::stop_token& closed) {
        httplib::Request request;
        request.method = "POST";
        request.path = "/api/v1/search";
        request.body = "{}";
        request.content_receiver = [&](auto&&...) { return !closed.stop_requested(); };
        client_of(port).send(request);
    }};
}

class Web : public testing::Test {
protected:
    std::optional<Server> server{std::in_place, 0,
                                 [](Engine& engine) { engine.set_option("Hash", "1"); }};

    httplib::Response get(const std::string& path, const httplib::Headers& headers = {}) {
        const httplib::Result result = client_of(server->port()).Get(path, headers);
        return result ? *result : httplib::Response{};
    }

    httplib::Response post(const std::string& route, const std::string& body,
                           const httplib::Headers& headers = {}) {
        // The type that curl gives a body, for which the library has a smaller limit of its own.
        const httplib::Result result =
            client_of(server->port())
                .Post("/api/v1/" + route, headers, body, "application/x-www-form-urlencoded");
        return result ? *result : httplib::Response{};
    }

    /// Each line of the answer.
    std::vector<Json> stream(const std::string& route, const Json& request) {
        const httplib::Response response = post(route, request.dump());
        EXPECT_EQ(response.status, 200) << response.body;
        std::vector<Json> documents;
        std::istringstream lines{response.body};
        for (std::string line; std::getline(lines, line);) {
            if (!line.empty()) {
                documents.push_back(Json::parse(line));
            }
        }
        return documents;
    }

    Json ask(const std::string& route, const Json& request) {
        const std::vector<Json> documents = stream(route, request);
        return documents.at(documents.size() - 1);
    }

    Json import(const std::string& file, const std::string& query = "") {
        return Json::parse(post("import" + query, file).body);
    }

    bool searches_become(std::size_t count) {
        return eventually(
            [&] { return Json::parse(get("/api/v1/about").body)["searches"] == count; });
    }
};

TEST_F(Web, ServesThePageAndNoOtherFile) {
    const httplib::Response page = get("/", {{"Accept-Encoding", "br"}, {"Range", "bytes=9-"}});
    EXPECT_EQ(page.status, 200);
    EXPECT_TRUE(page.body.starts_with("<!doctype html>"));
    EXPECT_FALSE(page.has_header("Content-Encoding"));
    EXPECT_TRUE(contains(page.get_header_value("Content-Security-Policy"), "default-src 'self'"));
    EXPECT_TRUE(get("/main.js").get_header_value("Content-Type").starts_with("text/javascript"));
    for (const char* path : {"/../CMakeLists.txt", "/%2e%2e/package.json", "/page/main.js"}) {
        EXPECT_EQ(get(path).status, 404) << path;
    }
    EXPECT_EQ(get("/api/v1/search").status, 405);
}

TEST_F(Web, RefusesAForeignHostOrOrigin) {
    const std::string port = ":" + std::to_string(server->port());
    for (const std::string& host : {"example.test" + port, "localhost.example.test" + port,
                                    std::string{"127.0.0.1:1"}, "127.0.0.1" + port + "0"}) {
        EXPECT_EQ(get("/", {{"Host", host}}).status, 403) << host;
        EXPECT_EQ(post("position", "{}", {{"Host", host}}).status, 403) << host;
        EXPECT_EQ(post("position", "{}", {{"Origin", "http://" + host}}).status, 403) << host;
    }
    EXPECT_EQ(post("position", "{}", {{"Origin", "null"}}).status, 403);
    const httplib::Headers own{{"Host", "localhost" + port}, {"Origin", "http://localhost" + port}};
    EXPECT_EQ(post("position", "{}", own).status, 200);
}

TEST_F(Web, TakesOneRequestOnAConnection) {
    httplib::Client client = client_of(server->port());
    client.set_keep_alive(true);
    EXPECT_EQ(client.Get("/")->get_header_value("Connection"), "close");
}

TEST_F(Web, ATakenPortIsAClearErrorAndAFreedOneCanBeHadAtOnce) {
    const int port = server->port();
    try {
        const Server second{port};
        ADD_FAILURE() << "two servers share a port";
    } catch (const InputError& error) {
        EXPECT_TRUE(contains(error.what(), std::to_string(port) + ": it is already in use"));
    }
    EXPECT_EQ(get("/").status, 200);
    server.emplace(port);
    EXPECT_EQ(get("/").status, 200);
}

TEST_F(Web, CapsTheBodyHoweverItIsSent) {
    const std::string largest = "{}" + std::string(kMaxBodyBytes - 2, ' ');
    EXPECT_EQ(post("position", largest).status, 200);
    EXPECT_EQ(post("position", largest + ' ').status, 413);
    const auto in_chunks = [&](std::size_t /*offset*/, httplib::DataSink& sink) {
        sink.write(largest.data(), largest.size());
        sink.write(" ", 1);
        sink.done();
        return true;
    };
    EXPECT_EQ(client_of(server->port()).Post("/api/v1/position", in_chunks, "text/plain")->status,
              413);
}

TEST_F(Web, NamesTheCauseOfEachBadRequest) {
    const std::vector<std::array<std::string, 3>> cases{
        {"position", "", "not JSON"},
        {"position", "{\"fen\": \"\xFF\"}", "not JSON"},
        {"position", "[]", "expected a JSON object"},
        {"position", std::string(100'000, '['), "nested too deeply"},
        {"position", R"({"fen": 1e999})", "too large"},
        {"position", R"({"fen": 5})", "must be a string"},
        {"position", R"({"fen": "9/9/9/9/9/9/9/9/9/9 w"})", "general"},
        {"position", R"({"move": []})", "unknown field"},
        {"position", R"({"moves": "h2e2"})", "must be a list"},
        {"position", R"({"moves": ["h2e2", 7]})", "item 2"},
        {"position", R"({"moves": ["h2e2", "h2e2"]})", "ply 2"},
        {"move", R"({"text": "R1+9"})", "R1+9"},
        {"search", R"({"movetime": 60001})", "from 1 to 60000"},
        {"search", R"({"movetime": 18446744073709551615})", "from 1 to 60000"},
        {"search", R"({"level": 2.5})", "from 0 to 20"},
        {"search", R"({"multipv": 0})", "from 1 to 10"},
        {"search", R"({"engine": "/bin/true"})", "unknown field"},
        {"search", R"({"book": 1})", "true or false"},
        {"line", R"({"text": "h2e2 h2e2"})", "h2e2"},
        {"setup", R"({"fen": "3k5 w"})", "FEN"},
        {"review", R"({"movetime": 5001})", "from 1 to 5000"},
        {"tree", R"({"depth": 4})", "from 1 to 3"},
        {"tree", R"({"algorithm": "full"})", "one of alphabeta, minimax"},
        {"tree", R"({"path": ["a0a9"]})", "did not visit a0a9"},
        {"import", "1. h2e2 h2e2", "h2e2"},
        {"import?game=2", "1. h2e2", "no game 2"},
        {"import?game=x", "1. h2e2", "whole number"},
        {"export", "{}", "must be an object"},
        {"export", R"({"record": {}, "format": "doc"})", "one of pgn, xqf, dhtmlxq"},
        {"export", R"({"record": {"tags": [["Red"]]}})", "pairs of strings"},
        {"export", R"({"record": {"notes": {"marks": [256]}}})", "0 to 255"},
        {"export", R"({"record": {"nodes": [{"parent": 0}]}})", "from -1 to -1"},
        {"export", R"({"record": {"nodes": [{"move": {"iccs": "a0a9"}}]}})", "a0a9"}};
    for (const auto& [route, body, cause] : cases) {
        const httplib::Response response = post(route, body);
        EXPECT_EQ(response.status, 400) << route << ' ' << cause;
        EXPECT_TRUE(contains(Json::parse(response.body).value("error", ""), cause))
            << response.body;
    }
    EXPECT_TRUE(searches_become(0));
}

TEST_F(Web, DescribesAPosition) {
    const Json cannon{{"iccs", "h2e2"}, {"wxf", "C2.5"}, {"chinese", "炮二平五"}};
    const Json start = ask("position", Json::object());
    EXPECT_EQ(start["legal"].size(), 44);
    EXPECT_EQ(std::count(start["legal"].begin(), start["legal"].end(), cannon), 1);
    EXPECT_EQ(ask("move", {{"text", "炮二平五"}}), cannon);

    const Json mate = ask("position", {{"fen", kMateInOne}, {"moves", {"a1d1"}}});
    EXPECT_EQ(mate["turn"], "black");
    EXPECT_EQ(mate["check"], true);
    EXPECT_EQ(mate["verdict"]["result"], "red_wins");
    EXPECT_EQ(mate["verdict"]["reason"], "checkmate");
}

TEST_F(Web, FlagsTheMoveThatLosesByRepetition) {
    Json game{{"fen", "3k5/9/9/9/9/9/9/9/9/4K3R w"},
              {"moves", {"i0i9", "d9d8", "i9i8", "d8d9", "i8i9", "d9d8", "i9i8", "d8d9"}}};
    EXPECT_EQ(ask("position", game)["losing"], Json::array({"i8i9"}));
    game["moves"].push_back("i8i9");
    const Json verdict = ask("position", game)["verdict"];
    EXPECT_EQ(verdict["result"], "black_wins");
    EXPECT_EQ(verdict["offences"][0]["attackers"][0]["piece"], "R");
}

TEST_F(Web, StreamsLinesScoredForRed) {
    const std::vector<Json> reports = stream("search", {{"depth", 4}, {"multipv", 3}});
    ASSERT_GE(reports.size(), 2);
    EXPECT_EQ(reports.front()["done"], false);
    EXPECT_EQ(reports.back()["done"], true);
    EXPECT_EQ(reports.back()["lines"].size(), 3);

    const Json black_mates = ask("search", {{"fen", "4k4/r8/9/9/9/9/9/9/9/3K5 b"}, {"depth", 3}});
    EXPECT_EQ(black_mates["lines"][0]["score"]["mate"], -1);
    const Json over = ask("search", {{"fen", kMateInOne}, {"moves", {"a1d1"}}});
    EXPECT_EQ(over["lines"], Json::array());
}

TEST_F(Web, ASearchOwesNothingToTheOneBeforeAndCanLeaveAMoveOut) {
    const Json first = ask("search", {{"depth", 5}});
    ask("search", {{"level", 1}, {"seed", 9}, {"multipv", 2}, {"movetime", 20}});
    const Json again = ask("search", {{"depth", 5}});
    EXPECT_EQ(again["nodes"], first["nodes"]);
    EXPECT_EQ(again["lines"], first["lines"]);

    const Json best = first["lines"][0]["pv"][0]["iccs"];
    const Json other = ask("search", {{"depth", 5}, {"exclude", Json::array({best})}});
    EXPECT_NE(other["lines"][0]["pv"][0]["iccs"], best);
}

TEST_F(Web, CapsSearchesAndStopsOnlyTheOneWhoseClientLeft) {
    std::vector<std::jthread> tabs;
    while (tabs.size() < kMaxSearches) {
        tabs.push_back(open_tab(server->port()));
    }
    ASSERT_TRUE(searches_become(kMaxSearches));
    EXPECT_EQ(post("search", "{}").status, 503);
    EXPECT_EQ(post("tree", "{}").status, 200);

    tabs.pop_back();
    EXPECT_TRUE(searches_become(kMaxSearches - 1));
    EXPECT_EQ(ask("search", {{"depth", 2}})["depth"], 2);
    EXPECT_TRUE(searches_become(kMaxSearches - 1));
    tabs.clear();
    EXPECT_TRUE(searches_become(0));
}

TEST_F(Web, ThePageReadsScoresOnTheEnginesScale) {
    const std::string script = get("/language.js").body;
    EXPECT_TRUE(contains(script, "POINTS_PER_LOGIT = " + std::to_string(kPointsPerLogit) + ';'));
    EXPECT_TRUE(
        contains(script, "EVALUATION = " + std::to_string(Score::kLargestEvaluation) + ';'));
}

TEST_F(Web, ReviewsEachMove) {
    const std::vector<Json> moves =
        stream("review", {{"moves", {"i0i1", "i9i8", "i1f1", "b9c7", "h0g2", "i8f8"}},
                          {"depth", 4},
                          {"movetime", 5000}});
    ASSERT_EQ(moves.size(), 6);
    EXPECT_EQ(moves[5]["ply"], 6);
    // Black gives a chariot away.
    EXPECT_EQ(moves[5]["judgement"], "blunder");
    EXPECT_GT(moves[5]["score"]["points"], moves[5]["best_score"]["points"]);
}

TEST_F(Web, SharesOutTheEvaluation) {
    const Json answer = ask("eval", {{"fen", "3k5/9/9/9/9/9/9/9/R8/4K4 b"}});
    EXPECT_GT(answer["score"]["points"], 0);
    ASSERT_EQ(answer["shares"].size(), 3);
    const Json largest =
        *std::max_element(answer["shares"].begin(), answer["shares"].end(),
                          [](const Json& a, const Json& b) { return a["points"] < b["points"]; });
    EXPECT_EQ(largest["square"], "a1");
}

TEST_F(Web, AlphaBetaBacksUpTheMinimaxValueFromASmallerTree) {
    const Json full = ask("tree", {{"algorithm", "minimax"}});
    const Json pruned = ask("tree", {{"algorithm", "alphabeta"}});
    EXPECT_EQ(full["nodes"], 44 + 1920);
    EXPECT_LT(pruned["nodes"], full["nodes"]);
    EXPECT_EQ(pruned["value"], full["value"]);
    EXPECT_EQ(pruned["best"], full["best"]);

    int cuts = 0;
    for (std::size_t i = 0; i < 44; ++i) {
        const Json& branch = pruned["children"][i];
        const Json& whole = full["children"][i];
        if (branch["cut_count"] > 0 && ++cuts <= 3) {
            const Json fork = ask("tree", {{"path", Json::array({branch["move"]["iccs"]})}});
            EXPECT_EQ(fork["bound"], "at_most");
            EXPECT_GE(fork["value"]["points"], whole["value"]["points"]);
            EXPECT_EQ(fork["children"].size() + fork["cut"].size(), whole["nodes"]);
        }
    }
    EXPECT_GT(cuts, 0);
}

TEST_F(Web, ARecordSurvivesTheWayOutAndBack) {
    const Json record = import(
        "[Red \"胡\"]\n[Result \"1-0\"]\n\n{<script>} 1. h2e2! h9g7 "
        "({or} 1... h7e7 {顺炮} 2. h0g2) 2. h0g2 1-0\n")["record"];
    ASSERT_EQ(record["nodes"].size(), 5);
    EXPECT_EQ(record["notes"]["comment"], "<script>");
    EXPECT_EQ(record["nodes"][0]["notes"]["marks"], Json::array({1}));
    EXPECT_EQ(record["nodes"][2]["parent"], 0);
    EXPECT_EQ(record["nodes"][2]["notes"], (Json{{"preface", "or"}, {"comment", "顺炮"}}));

    const auto again = [&](const char* format) {
        const Json request{{"record", record}, {"format", format}, {"notation", "chinese"}};
        return import(post("export", request.dump()).body)["record"];
    };
    EXPECT_EQ(again("pgn")["nodes"], record["nodes"]);
    EXPECT_EQ(again("xqf")["nodes"][4], record["nodes"][4]);
    EXPECT_EQ(again("xqf")["result"], "red_wins");
}

TEST_F(Web, ADamagedGameDoesNotHideTheOthersOfItsFile) {
    const std::string file = "[Red \"A\"]\n\n1. h2e2 a0a9 *\n\n[Red \"B\"]\n\n1. b2e2 *\n";
    const Json damaged = import(file);
    EXPECT_EQ(damaged["titles"], Json::array({"A", "B"}));
    EXPECT_TRUE(contains(damaged["warnings"].dump(), "a0a9"));
    EXPECT_EQ(import(file, "?game=2")["record"]["nodes"][0]["move"]["iccs"], "b2e2");
}

TEST_F(Web, ImportsAFenWithOrWithoutMoves) {
    EXPECT_EQ(import(kMateInOne)["record"]["fen"], kMateInOne);
    EXPECT_EQ(import(kMateInOne + std::string{" moves a1d1"})["record"]["nodes"].size(), 1);
}

TEST(WebStream, EndsAtItsDeadlineOrAtShutdownAndReportsAFailure) {
    std::string received;
    const Connection client{.write =
                                [&](std::string_view text) {
                                    received += text;
                                    return true;
                                },
                            .is_open = [] { return true; }};
    const Stream endless = [](const SendLine& /*send*/, const std::stop_token& stop) {
        ASSERT_TRUE(eventually([&] { return stop.stop_requested(); }));
        throw InputError{"stopped"};
    };
    run_stream(endless, client, Milliseconds{20}, {});
    EXPECT_TRUE(contains(received, "{\"error\":\"stopped\"}\n"));

    const std::stop_source shutdown;
    shutdown.request_stop();
    run_stream(endless, client, std::chrono::hours{1}, shutdown.get_token());
}

TEST_F(Web, ANodeLimitRepeatsExactly) {
    const Json first = ask("search", {{"nodes", 5000}});
    EXPECT_LE(first["nodes"], 5000);
    EXPECT_EQ(ask("search", {{"nodes", 5000}})["lines"], first["lines"]);
}

TEST_F(Web, ReadsALineFromThePositionGiven) {
    const Json moves = ask("line", {{"moves", {"h2e2"}}, {"text", "马8进7 2. H2+3"}})["moves"];
    ASSERT_EQ(moves.size(), 2U);
    EXPECT_EQ(moves[1]["iccs"], "h0g2");
}

TEST_F(Web, NamesThePieceThatMakesAPositionImpossible) {
    const auto problem = [&](const char* fen) { return ask("setup", {{"fen", fen}})["problem"]; };
    EXPECT_EQ(problem(kMateInOne), nullptr);
    EXPECT_EQ(problem("3k5/9/9/9/9/9/9/9/A8/4K4 w"),
              Json({{"kind", "unreachable"}, {"piece", "A"}, {"square", "a1"}}));
    EXPECT_EQ(problem("3k5/9/9/9/9/9/9/9/3R5/4K4 w")["kind"], "can_capture");
    EXPECT_EQ(problem("4k4/9/9/9/9/9/9/9/9/4K4 w")["kind"], "facing");
    EXPECT_EQ(problem("9/9/9/9/9/9/9/9/9/4K4 w")["piece"], "k");
    EXPECT_EQ(problem("3k5/9/9/9/9/9/9/9/RRR6/4K4 w")["kind"], "too_many");
}

TEST_F(Web, ListsAFilesGamesInParts) {
    std::string file;
    for (int game = 1; game <= 1200; ++game) {
        file += "[Red \"P" + std::to_string(game) + "\"]\n\n1. h2e2 *\n\n";
    }
    std::istringstream lines{post("games", file).body};
    std::size_t games = 0;
    std::vector<double> progress;
    for (Json part; !(lines >> std::ws).eof() && lines >> part;) {
        games += part["games"].size();
        progress.push_back(part["done"]);
    }
    EXPECT_EQ(games, 1200U);
    ASSERT_GT(progress.size(), 1U);
    EXPECT_TRUE(std::ranges::is_sorted(progress));
    EXPECT_EQ(progress.back(), 1);
    const Json last = import(file, "?game=1200&titles=no");
    EXPECT_TRUE(contains(last["record"]["tags"].dump(), "P1200"));
    EXPECT_EQ(last["titles"], Json::array());
}

TEST_F(Web, DropsARequestThatTricklesInButNotASearch) {
    const std::jthread tab = open_tab(server->port());
    ASSERT_TRUE(searches_become(1));
    const auto trickle = [port = server->port()](std::size_t /*offset*/, httplib::DataSink& sink) {
        std::this_thread::sleep_for(Milliseconds{20});
        const bool was_taken = sink.write(" ", 1);
        os::drop_slow_senders(port, Milliseconds{1500});
        return was_taken;
    };
    EXPECT_FALSE(client_of(server->port()).Post("/api/v1/position", trickle, "application/json"));
    EXPECT_EQ(Json::parse(get("/api/v1/about").body)["searches"], 1);
}

TEST_F(Web, GivesTheBooksMoves) {
    const Json first = ask("book", {{"moves", {"b2e2"}}})["moves"][0];
    EXPECT_EQ(first["move"]["iccs"], "b9c7");
    EXPECT_GT(first["games"], 1000);
    EXPECT_GT(first["red_wins"], first["black_wins"]);
    EXPECT_EQ(ask("book", {{"fen", kMateInOne}})["moves"], Json::array());
}

TEST_F(Web, GivesEachMovesExactResult) {
    EXPECT_EQ(ask("tablebase", {{"fen", kMateInOne}})["result"], nullptr);
#ifndef CHUHE_WITHOUT_ZSTD
    const test::ScratchFolder folder;
    const std::vector<std::filesystem::path> folders{folder / ""};
    folder.write("KRK.ctb",
                 solve_table(tablebase::Material::parse("KRK"), folders[0], {}, [](double) {}));
    server.emplace(0, nullptr, built_in_book(),
                   std::make_shared<tablebase::Tablebases>(folders, nullptr));

    const Json answer = ask("tablebase", {{"fen", kMateInOne}});
    EXPECT_EQ(answer["result"], "win");
    EXPECT_EQ(answer["moves"].size(), ask("position", {{"fen", kMateInOne}})["legal"].size());
    EXPECT_EQ(answer["moves"].front()["plies"], 1);
    EXPECT_EQ(answer["moves"].back()["certain"], true);
    const Json late = ask("tablebase", {{"fen", "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 119 90"}});
    EXPECT_EQ(late["moves"].front()["certain"], true);
    EXPECT_EQ(late["moves"][5]["certain"], false);
    EXPECT_EQ(ask("tablebase", Json::object())["moves"], Json::array());
#endif
}

}  // namespace
}  // namespace chuhe::web
