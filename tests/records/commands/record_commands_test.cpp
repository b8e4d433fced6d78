// `convert`, `annotate` and the flags that take games, through the real program.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>
#include <string>

#include "records/encoding/encoding.h"
#include "tests/records/ccbridge/files.h"
#include "tests/support/system.h"
#include "tests/tools/cli/program.h"

namespace chuhe {
namespace {

namespace fs = std::filesystem;

constexpr const char* kGood = "[Red \"許銀川\"]\n1. 炮二平五 {mine} 马8进7 1-0\n";
constexpr const char* kBad = "[Red \"b\"]\n1. h2e2 e5e4 *\n";

class RecordCommands : public testing::Test {
protected:
    RecordCommands() { fs::create_directories(folder_ / "in"); }
    ~RecordCommands() override {
        std::error_code ignored;
        fs::remove_all(folder_, ignored);
    }

    void put(const std::string& name, const std::string& bytes) const {
        fs::create_directories((folder_ / name).parent_path());
        std::ofstream{folder_ / name, std::ios::binary} << bytes;
    }
    [[nodiscard]] std::string get(const std::string& name) const {
        std::ostringstream bytes;
        bytes << std::ifstream{folder_ / name, std::ios::binary}.rdbuf();
        return bytes.str();
    }
    [[nodiscard]] bool holds(const std::string& name, const std::string& part) const {
        return get(name).find(part) != std::string::npos;
    }
    /// Gives the exit status, and leaves the output in the files "out" and "err".
    [[nodiscard]] int run(const std::string& arguments) const {
        os::ChildProcess process{
            test::shell("chuhe " + arguments + " >out 2>err", folder_.string())};
        const std::string ending = test::finish(process).ending;
        return std::stoi(ending.substr(ending.rfind(' ')));
    }
    [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(get("out")); }

private:
    fs::path folder_ =
        fs::path{testing::TempDir()} / ("chuhe-records-" + std::to_string(std::random_device{}()));
};

TEST_F(RecordCommands, ConvertWritesTheGoodGamesAndReportsTheBad) {
    put("a.pgn", std::string{kBad} + kGood);
    EXPECT_EQ(run("convert a.pgn missing.pgn --json --notation wxf -o b.pgn"), 2);
    ASSERT_EQ(json()["games"].size(), 1U);
    EXPECT_EQ(json()["games"][0]["moves"].dump(), R"(["C2.5","H8+7"])");
    EXPECT_EQ(json()["games"][0]["result"], "red_wins");
    EXPECT_TRUE(holds("err", "a.pgn: line 2: illegal move e5e4 at ply 2"));
    EXPECT_TRUE(holds("err", "cannot read missing.pgn"));
    EXPECT_TRUE(holds("b.pgn", "1. C2.5 {mine} 1... H8+7 1-0"));

    EXPECT_EQ(run("convert --keep-partial --json < a.pgn"), 2);
    EXPECT_EQ(json()["games"][0]["moves"].dump(), R"(["h2e2"])");
}

TEST_F(RecordCommands, ConvertNeverLosesAFile) {
    put("a.pgn", std::string{kBad} + kGood);
    EXPECT_EQ(run("convert a.pgn -o a.pgn"), 2);
    EXPECT_EQ(get("a.pgn"), std::string{kBad} + kGood);
    put("bad.pgn", kBad);
    EXPECT_EQ(run("convert bad.pgn -o a.pgn"), 2);
    EXPECT_EQ(get("a.pgn"), std::string{kBad} + kGood);
    put("good.pgn", kGood);
    EXPECT_EQ(run("convert good.pgn -o /dev/full"), 2);
}

TEST_F(RecordCommands, ConvertTakesAndFillsFolders) {
    put("in/a.pgn", std::string{kGood} + kGood);
    put("in/a.txt", "c3c4");
    put("in/readme.txt", "My games.");
    ASSERT_EQ(run("convert in --to xqf -o xqf/"), 0);
    EXPECT_TRUE(get("xqf/a-3.xqf").starts_with("XQ"));
    ASSERT_EQ(run("convert xqf --json"), 0);
    EXPECT_EQ(json()["games"].size(), 3U);

    ASSERT_EQ(run("convert in/a.pgn -o b.xqf"), 0);
    EXPECT_EQ(get("b-2.xqf"), get("b.xqf"));
    EXPECT_TRUE(holds("err", "holds one game"));
    EXPECT_EQ(run("convert in/a.pgn --to xqf"), 2);
    EXPECT_EQ(get("out"), get("b.xqf"));
}

TEST_F(RecordCommands, AFileReadsTheSameInAFolderAsWhenItIsNamed) {
    put("in/a.eglib", "第一题|3k5/9/9/9/9/9/9/9/4R4/4K4 w|e1d1\n");
    put("in/b.pgn", kGood);
    put("in/note.txt", Codec{Encoding::Big5}.encode("洪智"));
    ASSERT_EQ(run("convert in --json"), 0);
    EXPECT_EQ(json()["games"].size(), 2U);
    put("in/c.moves", "h2e2 e5e4");
    EXPECT_EQ(run("convert in"), 2);
}

TEST_F(RecordCommands, FilesOfOneNameAreNumberedInTurn) {
    for (const std::string folder : {"in/1", "in/2", "in/3"}) {
        put(folder + "/a.pgn", "[Site \"" + folder + "\"]\nh2e2");
        put(folder + "/b.pgn", kGood);
    }
    ASSERT_EQ(run("convert in -o all/"), 0);
    EXPECT_TRUE(holds("all/a-3.pgn", "in/3"));
    EXPECT_TRUE(holds("all/b-3.pgn", "mine"));
}

TEST_F(RecordCommands, AFilesNameCannotSteerTheTerminal) {
    put("in/\x1b[2J\nchuhe: a.pgn", kBad);
    for (const char* const line : {"convert in", "judge --game in/*"}) {
        EXPECT_EQ(run(line), 2);
        EXPECT_TRUE(holds("err", "in/\\x1b[2J\n    chuhe: a.pgn")) << get("err");
    }
}

TEST_F(RecordCommands, ConvertTakesABookOfCCBridgeFiles) {
    const std::string game = test::cbr_of({.moves = {{1, "77-47"}}});
    put("in/1.cbr", test::cbr_of({.title = "Preface", .board = "9/9/9/9/9/9/9/9/9/9"}));
    put("in/2.CBL", test::cbl_of({{game}, {game}}));
    ASSERT_EQ(run("convert in --json"), 0);
    EXPECT_EQ(json()["games"].size(), 2U);
    EXPECT_TRUE(holds("err", "1.cbr: 'Preface'"));
    EXPECT_EQ(run("convert in/1.cbr"), 2);
    EXPECT_EQ(run("convert in/1.cbr in/2.CBL"), 0);
    put("in/3.cbr", "");
    EXPECT_EQ(run("convert in"), 2);
}

TEST_F(RecordCommands, ConvertNamesTheFormatsThatItDoesNotRead) {
    put("in/a.pgn", kGood);
    put("in/b.zip", std::string{"PK\3\4"} + kGood);
    put("in/c.CHE", "1 2 1 32 1 1 8 3 5 3 0 1 0 1");
    put("in/d.che", "h2e2");
    put("in/e.jpg", "\xFF\xD8\xFF");
    ASSERT_EQ(run("convert in --json"), 0);
    EXPECT_EQ(json()["games"].size(), 2U);
    EXPECT_TRUE(holds("err", "b.zip: it is a ZIP archive"));
    EXPECT_TRUE(holds("err", "c.CHE: it is a CHE record"));
    EXPECT_TRUE(holds("err", "files that hold no games: 1"));
    EXPECT_EQ(run("convert in/b.zip"), 2);
    EXPECT_TRUE(holds("err", "unpack it"));
}

TEST_F(RecordCommands, ConvertSetsTheEncoding) {
    put("a.pgn", kGood);
    ASSERT_EQ(run("convert a.pgn --notation chinese --encoding big5 -o b.pgn"), 0);
    EXPECT_TRUE(holds("b.pgn", Codec{Encoding::Big5}.encode("馬８進７")));
    ASSERT_EQ(run("convert b.pgn --encoding utf-16 -o c.ubb"), 0);
    EXPECT_TRUE(get("c.ubb").starts_with("\xFF\xFE["));
    ASSERT_EQ(run("convert c.ubb --json"), 0);
    EXPECT_EQ(json()["games"][0]["tags"]["Red"], "許銀川");
    EXPECT_EQ(run("convert a.pgn --encoding ebcdic"), 2);
}

TEST_F(RecordCommands, ConvertDrawsTheLastPositionOfEachGame) {
    put("a.pgn", "[FEN \"3k5/9/9/r7R/9/9/9/9/9/4K4 w\"]\n1. i6a6 *\n\n" + std::string{kGood});
    ASSERT_EQ(run("convert a.pgn --to svg -o b.svg"), 0);
    EXPECT_TRUE(holds("b.svg", "3k5/9/9/R8/9/9/9/9/9/4K4 b"));
    EXPECT_TRUE(holds("b.svg", "俥"));
    EXPECT_FALSE(holds("b.svg", "車"));
    EXPECT_TRUE(holds("b-2.svg", "車"));
    EXPECT_EQ(run("convert a.pgn --to svg -o a.pgn"), 2);
    EXPECT_EQ(run("annotate a.pgn --to svg"), 2);
}

TEST_F(RecordCommands, AnnotateMarksABlunderAndDrawsAChart) {
    put("a.pgn", "[Red \"Ann\"][FEN \"3k5/9/9/r7R/9/9/9/9/9/4K4 w\"]\n1. i6b6 {oops} a6b6");
    ASSERT_EQ(run("annotate a.pgn --depth 3 --json -o b.pgn --chart c.svg"), 0);
    EXPECT_EQ(json()["games"][0]["moves"][0]["verdict"], "blunder");
    EXPECT_EQ(json()["games"][0]["summary"]["red"]["blunders"], 1);
    EXPECT_EQ(json()["games"][0]["source"], "a.pgn");
    EXPECT_EQ(json()["games"][0]["tags"]["Red"], "Ann");
    EXPECT_TRUE(holds("b.pgn", "I6-B6??"));
    EXPECT_TRUE(holds("b.pgn", "{oops [Chuhe: "));
    EXPECT_TRUE(get("c.svg").starts_with("<svg"));
}

TEST_F(RecordCommands, APositionCanComeFromAGame) {
    put("a.pgn", std::string{kBad} + "[FEN \"3k5/9/9/9/9/9/9/9/4R4/4K4 w\"]\n1. e1d1");
    ASSERT_EQ(run("judge --game a.pgn --game-number 2 --json"), 0);
    EXPECT_EQ(json()["result"], "red_wins");
    ASSERT_EQ(run("judge --game a.pgn --game-number 2 --ply 0 --json"), 0);
    EXPECT_EQ(json()["result"], "ongoing");
    ASSERT_EQ(run("judge --game a.pgn --game-number 2 --ply 0 --moves 车五平六 --json"), 0);
    EXPECT_EQ(json()["result"], "red_wins");
    EXPECT_EQ(run("judge --game a.pgn --game-number 2 --ply 2"), 2);
    EXPECT_EQ(run("judge --game a.pgn"), 2);
}

}  // namespace
}  // namespace chuhe
