// The routes, called as plain functions on one thread.

#include "web/routes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "eval/wdl.h"
#include "records/review/annotation.h"
#include "records/writer.h"
#include "tests/records/trees.h"
#include "tests/support/scratch_folder.h"
#include "tests/web/helpers.h"
#include "tools/tablebase/retrograde.h"

namespace chuhe::web {
namespace {

using Json = nlohmann::json;
using Parameters = decltype(Request::parameters);

constexpr const char* kMateInOne = "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 0 1";

/// Each line of a stream, or else the one document of the body.
std::vector<Json> documents_of(const Reply& reply) {
    EXPECT_EQ(reply.status, Status::Ok) << reply.body;
    std::vector<Json> documents;
    const auto take = [&](const std::string& line) { documents.push_back(Json::parse(line)); };
    reply.stream ? reply.stream(take, {}) : take(reply.body);
    return documents;
}

class Routes : public testing::Test {
protected:
    std::optional<Services> services{std::in_place, Resources{.setup = use_small_hash}};

    Reply post(const std::string& route, const std::string& body, const Parameters& query = {}) {
        return answer(*services, {"/api/v1/" + route, body, query});
    }

    std::vector<Json> stream(const std::string& route, const Json& request) {
        return documents_of(post(route, request.dump()));
    }

    Json ask(const std::string& route, const Json& request) {
        const std::vector<Json> documents = stream(route, request);
        return documents.at(documents.size() - 1);
    }

    Json import(const std::string& file, const Parameters& query = {}) {
        return Json::parse(post("import", file, query).body);
    }
};

TEST_F(Routes, NamesTheCauseOfEachBadRequest) {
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
        {"export", "{}", "must be an object"},
        {"export", R"({"record": {}, "format": "doc"})", "one of pgn, xqf, dhtmlxq"},
        {"export", R"({"record": {"tags": [["Red"]]}})", "pairs of strings"},
        {"export", R"({"record": {"tags": [["X\"] [Y", "v"]]}})", "cannot be the name of a tag"},
        {"export", R"({"record": {"tags": [["FEN", "3k5/9/9/9/9/9/9/9/4R4/4K4 w"]]}})",
         "cannot be set"},
        {"export", R"({"record": {}, "review": [{}]})", "no longer than the main line"},
        {"export", R"({"record": {"nodes": [{"move": {"iccs": "h2e2"}}]},
            "review": [{"score": {}, "best_score": {}, "best": {"iccs": "e5e6"}}]})",
         "a legal move"},
        {"export", R"({"record": {"notes": {"marks": [256]}}})", "0 to 255"},
        {"export", R"({"record": {"nodes": [{"parent": 0}]}})", "from -1 to -1"},
        {"export", R"({"record": {"nodes": [{"move": {"iccs": "a0a9"}}]}})", "a0a9"}};
    for (const auto& [route, body, cause] : cases) {
        const Reply response = post(route, body);
        EXPECT_EQ(response.status, Status::BadRequest) << route << ' ' << cause;
        EXPECT_TRUE(contains(Json::parse(response.body).value("error", ""), cause))
            << response.body;
    }
    EXPECT_TRUE(contains(import("1. h2e2", {{"game", "2"}}).dump(), "no game 2"));
    EXPECT_TRUE(contains(import("1. h2e2", {{"game", "x"}}).dump(), "whole number"));
    EXPECT_EQ(post("nothing", "{}").status, Status::NotFound);
    EXPECT_EQ(services->searchers.in_use(), 0U);
}

TEST_F(Routes, DescribesAPosition) {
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

TEST_F(Routes, FlagsTheMoveThatLosesByRepetition) {
    Json game{{"fen", "3k5/9/9/9/9/9/9/9/9/4K3R w"},
              {"moves", {"i0i9", "d9d8", "i9i8", "d8d9", "i8i9", "d9d8", "i9i8", "d8d9"}}};
    EXPECT_EQ(ask("position", game)["losing"], Json::array({"i8i9"}));
    game["moves"].push_back("i8i9");
    const Json verdict = ask("position", game)["verdict"];
    EXPECT_EQ(verdict["result"], "black_wins");
    EXPECT_EQ(verdict["offences"][0]["attackers"][0]["piece"], "R");
}

TEST_F(Routes, StreamsLinesScoredForRed) {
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

TEST_F(Routes, ASearchOwesNothingToTheOneBeforeAndCanLeaveAMoveOut) {
    const Json first = ask("search", {{"depth", 5}});
    ask("search", {{"level", 1}, {"seed", 9}, {"multipv", 2}, {"movetime", 20}});
    const Json again = ask("search", {{"depth", 5}});
    EXPECT_EQ(again["nodes"], first["nodes"]);
    EXPECT_EQ(again["lines"], first["lines"]);

    const Json best = first["lines"][0]["pv"][0]["iccs"];
    const Json other = ask("search", {{"depth", 5}, {"exclude", Json::array({best})}});
    EXPECT_NE(other["lines"][0]["pv"][0]["iccs"], best);
}

TEST_F(Routes, ThePageReadsScoresOnTheEnginesScale) {
    const std::string script = answer(*services, {"/language.js"}).body;
    EXPECT_TRUE(contains(script, "POINTS_PER_LOGIT = " + std::to_string(kPointsPerLogit) + ';'));
    EXPECT_TRUE(
        contains(script, "EVALUATION = " + std::to_string(Score::kLargestEvaluation) + ';'));
}

TEST_F(Routes, ReviewsEachMove) {
    const std::vector<Json> moves =
        stream("review", {{"moves", {"i0i1", "i9i8", "i1f1", "b9c7", "h0g2", "i8f8"}},
                          {"depth", 4},
                          {"movetime", 5000}});
    ASSERT_EQ(moves.size(), 6);
    EXPECT_EQ(moves[5]["ply"], 6);
    // Black gives a chariot away.
    EXPECT_EQ(moves[5]["judgement"], "blunder");
    EXPECT_GT(moves[5]["score"]["points"], moves[5]["best_score"]["points"]);
    EXPECT_EQ(moves[5]["line"][0], moves[5]["best"]);
    EXPECT_LT(moves[5]["accuracy"], moves[3]["accuracy"]);
}

TEST_F(Routes, AnExportHasTheNotesThatAnnotateWrites) {
    const std::string file = "[FEN \"3k5/9/9/r7R/9/9/9/9/9/4K4 w\"]\n1. i6b6 {oops} a6b6";
    const Json record = import(file)["record"];
    const Json review = stream(
        "review",
        {{"fen", record["fen"]}, {"moves", {"i6b6", "a6b6"}}, {"depth", 3}, {"movetime", 5000}});
    GameTree game = test::read_games(file)[0];
    Engine engine;
    use_small_hash(engine);
    annotate(game, review_game(engine, *built_in_book(), game.game(), {.depth = 3}));
    const std::string written =
        post("export", Json{{"record", record}, {"review", review}}.dump()).body;
    EXPECT_EQ(written, to_pgn(game));

    const Json marked = import(written)["record"]["nodes"][0]["notes"];
    EXPECT_EQ(marked["marks"], Json{4});
    EXPECT_EQ(ask("notes", {{"notes", Json::array({marked})}})["notes"][0],
              (Json{{"comment", "oops"}}));
}

TEST_F(Routes, SharesOutTheEvaluation) {
    const Json answer = ask("eval", {{"fen", "3k5/9/9/9/9/9/9/9/R8/4K4 b"}});
    EXPECT_GT(answer["score"]["points"], 0);
    ASSERT_EQ(answer["shares"].size(), 3);
    const Json largest =
        *std::max_element(answer["shares"].begin(), answer["shares"].end(),
                          [](const Json& a, const Json& b) { return a["points"] < b["points"]; });
    EXPECT_EQ(largest["square"], "a1");
}

TEST_F(Routes, AlphaBetaBacksUpTheMinimaxValueFromASmallerTree) {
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

TEST_F(Routes, ARecordSurvivesTheWayOutAndBack) {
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

TEST_F(Routes, ADamagedGameDoesNotHideTheOthersOfItsFile) {
    const std::string file = "[Red \"A\"]\n\n1. h2e2 a0a9 *\n\n[Red \"B\"]\n\n1. b2e2 *\n";
    const Json damaged = import(file);
    EXPECT_EQ(damaged["titles"], Json::array({"A", "B"}));
    EXPECT_TRUE(contains(damaged["warnings"].dump(), "a0a9"));
    EXPECT_EQ(import(file, {{"game", "2"}})["record"]["nodes"][0]["move"]["iccs"], "b2e2");
}

TEST_F(Routes, OffersEachEncodingForAFileThatMayBeInSeveral) {
    const std::string file = "[Red \"\xAC\x78\xB4\xBC\"]\n\n1. h2e2 *\n";
    EXPECT_EQ(post("import", file).status, Status::BadRequest);
    const Json choices = documents_of(post("games", file)).back()["encodings"];
    EXPECT_EQ(choices, import(file)["encodings"]);
    const std::string cause = import(file)["error"];
    EXPECT_EQ(cause.find("name the encoding"), cause.rfind("name the encoding"));
    ASSERT_EQ(choices.size(), 6U);
    EXPECT_EQ(choices[4]["name"], "Big5");
    EXPECT_TRUE(contains(choices[4]["sample"].dump(), "洪智"));
    EXPECT_EQ(import(file, {{"encoding", "Big5"}})["titles"][0], "洪智");
    EXPECT_EQ(post("games", file, {{"encoding", "morse"}}).status, Status::BadRequest);
}

TEST_F(Routes, TheWarningsOfAnExportFitAHeader) {
    Json tags = Json::array();
    for (int tag = 0; tag < 500; ++tag) {
        tags.push_back({"标签" + std::to_string(tag), "value"});
    }
    const Reply reply =
        post("export", Json{{"record", {{"tags", tags}}}, {"format", "xqf"}}.dump());
    ASSERT_EQ(reply.status, Status::Ok) << reply.body;
    EXPECT_LT(reply.warnings.size(), 4096U);
    EXPECT_TRUE(contains(Json::parse(reply.warnings).back().dump(), "left out")) << reply.warnings;
}

TEST_F(Routes, ImportsAFenWithOrWithoutMoves) {
    EXPECT_EQ(import(kMateInOne)["record"]["fen"], kMateInOne);
    EXPECT_EQ(import(kMateInOne + std::string{" moves a1d1"})["record"]["nodes"].size(), 1);
}

TEST_F(Routes, ANodeLimitRepeatsExactly) {
    const Json first = ask("search", {{"nodes", 5000}});
    EXPECT_LE(first["nodes"], 5000);
    EXPECT_EQ(ask("search", {{"nodes", 5000}})["lines"], first["lines"]);
}

TEST_F(Routes, ReadsALineFromThePositionGiven) {
    const Json moves = ask("line", {{"moves", {"h2e2"}}, {"text", "马8进7 2. H2+3"}})["moves"];
    ASSERT_EQ(moves.size(), 2U);
    EXPECT_EQ(moves[1]["iccs"], "h0g2");
}

TEST_F(Routes, NamesThePieceThatMakesAPositionImpossible) {
    const auto problem = [&](const char* fen) { return ask("setup", {{"fen", fen}})["problem"]; };
    EXPECT_EQ(problem(kMateInOne), nullptr);
    EXPECT_EQ(problem("3k5/9/9/9/9/9/9/9/A8/4K4 w"),
              Json({{"kind", "unreachable"}, {"piece", "A"}, {"square", "a1"}}));
    EXPECT_EQ(problem("3k5/9/9/9/9/9/9/9/3R5/4K4 w")["kind"], "can_capture");
    EXPECT_EQ(problem("4k4/9/9/9/9/9/9/9/9/4K4 w")["kind"], "facing");
    EXPECT_EQ(problem("9/9/9/9/9/9/9/9/9/4K4 w")["piece"], "k");
    EXPECT_EQ(problem("3k5/9/9/9/9/9/9/9/RRR6/4K4 w")["kind"], "too_many");
}

TEST_F(Routes, ListsAFilesGamesInParts) {
    std::string file;
    for (int game = 1; game <= 1200; ++game) {
        file += "[Red \"P" + std::to_string(game) + "\"]\n\n1. h2e2 *\n\n";
    }
    std::size_t games = 0;
    std::vector<double> progress;
    for (const Json& part : documents_of(post("games", file))) {
        games += part["games"].size();
        progress.push_back(part["done"]);
    }
    EXPECT_EQ(games, 1200U);
    ASSERT_GT(progress.size(), 1U);
    EXPECT_TRUE(std::ranges::is_sorted(progress));
    EXPECT_EQ(progress.back(), 1);
    const Json whole = documents_of(post("games", file, {{"whole", "yes"}})).back()["games"].back();
    EXPECT_EQ(whole["plies"], 1);
    EXPECT_EQ(import(whole["pgn"])["record"]["tags"], whole["tags"]);
    const Json last = import(file, {{"game", "1200"}, {"titles", "no"}});
    EXPECT_TRUE(contains(last["record"]["tags"].dump(), "P1200"));
    EXPECT_EQ(last["titles"], Json::array());
}

TEST_F(Routes, GivesTheBooksMoves) {
    const Json first = ask("book", {{"moves", {"b2e2"}}})["moves"][0];
    EXPECT_EQ(first["move"]["iccs"], "b9c7");
    EXPECT_GT(first["games"], 1000);
    EXPECT_GT(first["red_wins"], first["black_wins"]);
    EXPECT_EQ(ask("book", {{"fen", kMateInOne}})["moves"], Json::array());
}

TEST_F(Routes, GivesEachMovesExactResult) {
    EXPECT_EQ(ask("tablebase", {{"fen", kMateInOne}})["result"], nullptr);
    const test::ScratchFolder folder;
    const std::vector<std::filesystem::path> folders{folder / ""};
    folder.write("KRK.ctb",
                 solve_table(tablebase::Material::parse("KRK"), folders[0], {}, [](double) {}));
    services.emplace(
        Resources{.tablebases = std::make_shared<tablebase::Tablebases>(folders, nullptr)});

    const Json answer = ask("tablebase", {{"fen", kMateInOne}});
    EXPECT_EQ(answer["result"], "win");
    EXPECT_EQ(answer["moves"].size(), ask("position", {{"fen", kMateInOne}})["legal"].size());
    EXPECT_EQ(answer["moves"].front()["plies"], 1);
    EXPECT_EQ(answer["moves"].back()["certain"], true);
    const Json late = ask("tablebase", {{"fen", "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 119 90"}});
    EXPECT_EQ(late["moves"].front()["certain"], true);
    EXPECT_EQ(late["moves"][5]["certain"], false);
    EXPECT_EQ(ask("tablebase", Json::object())["moves"], Json::array());
}

TEST_F(Routes, ATokenStopsAStreamAndAReviewSaysThatItWasCutShort) {
    std::stop_source stop;
    std::vector<Json> lines;
    post("review", R"({"moves": ["h2e2", "h9g7"], "depth": 1})")
        .stream(
            [&](const std::string& line) {
                lines.push_back(Json::parse(line));
                stop.request_stop();
            },
            stop.get_token());
    ASSERT_EQ(lines.size(), 2U);
    EXPECT_EQ(lines[1]["error"], "the review was cut short after 1 plies of 2");
    EXPECT_EQ(services->searchers.in_use(), 0U);
}

}  // namespace
}  // namespace chuhe::web
