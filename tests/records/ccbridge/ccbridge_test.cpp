#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include <zlib.h>

#include "records/ccbridge/formats.h"
#include "records/writer.h"
#include "tests/records/ccbridge/files.h"

namespace chuhe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Texts = std::vector<std::string>;

StoredGame annotated_game() {
    return {.title = "中炮对屏风马",
            .moves = {{1, "77-47", "当头炮\r\n<好>"},
                      {2, "70-62"},
                      {3, "79-67"},
                      {2, "72-42", "顺炮"},
                      {3, "79-67"},
                      {3, "19-27"},
                      {1, "26-25"}},
            .comment = "开局",
            .result = 2,
            .red = "许银川"};
}

constexpr std::string_view kAnnotatedPgn =
    "[Title \"中炮对屏风马\"]\n[Red \"许银川\"]\n"
    "{开局} h2e2 {当头炮\n<好>} (c3c4) h9g7 (h7e7 {顺炮} h0g2 (b0c2)) h0g2 0-1";

StoredGame short_game(std::string title) {
    return {.title = std::move(title), .moves = {{1, "77-47"}}};
}

StoredGame heading(std::string title) {
    return {.title = std::move(title), .board = "9/9/9/9/9/9/9/9/9/9"};
}

/// A file in each format that this build reads, but for the packed one.
Texts files_of(const StoredGame& game) {
    return {
        cbr_of(game, 1),
        cbr_of(game, 2),
        cbl_of({{cbr_of(game)}}),
        older_cbl_of({older_game_of(game)}),
        cbf_of(game),
    };
}

/// A library of each kind.
Texts libraries_of(const std::vector<StoredGame>& games) {
    std::vector<Slot> slots;
    Texts older;
    for (const StoredGame& game : games) {
        slots.push_back({.record = cbr_of(game), .order = slots.size()});
        older.push_back(older_game_of(game));
    }
    return {cbl_of(slots), older_cbl_of(older)};
}

Reading only_reading(std::string_view bytes) {
    std::vector<Reading> readings = readings_of(bytes);
    EXPECT_EQ(readings.size(), 1U);
    return std::move(readings.at(0));
}

/// For each game its title, or its error.
Texts titles_of(const std::vector<Reading>& readings) {
    Texts titles;
    for (const Reading& reading : readings) {
        titles.emplace_back(reading.is_good() ? reading.game->tag("Title") : reading.error);
    }
    return titles;
}

Texts titles_of(std::string_view bytes) {
    return titles_of(readings_of(bytes));
}

void expect_game(std::string_view bytes, std::string_view pgn) {
    const Reading reading = only_reading(bytes);
    ASSERT_EQ(reading.error, "");
    EXPECT_THAT(reading.warnings, IsEmpty());
    EXPECT_EQ(to_pgn(*reading.game), to_pgn(read_games(pgn)[0]));
}

void expect_every_cut_refused(const std::string& bytes, std::size_t first, std::size_t end) {
    for (std::size_t size = first; size < end; ++size) {
        ASSERT_THAT(readings_of(bytes.substr(0, size)).back().error, HasSubstr("cut short"))
            << size;
    }
}

TEST(CCBridge, EveryFormatGivesTagsCommentsAndVariations) {
    for (const std::string& file : files_of(annotated_game())) {
        expect_game(file, kAnnotatedPgn);
    }
}

TEST(CCBridge, EveryFormatGivesItsStart) {
    StoredGame ending{
        .board = "3k5/4a4/4b4/9/1n5c1/2p6/P8/4B1N1C/R3A3r/4K4", .move_number = 300, .result = 3};
    for (const std::string& file : files_of(ending)) {
        expect_game(file, "[FEN \"" + ending.board + " w - - 0 300\"]\n1/2-1/2");
    }
    ending = {.moves = {{1, "30-31"}}, .board = "3k5/9/9/9/9/9/9/9/4R4/4K4", .black_first = true};
    for (const std::string& file : files_of(ending)) {
        expect_game(file, "[FEN \"" + ending.board + " b\"]\nd9d8");
    }
    ending.black_first = false;
    for (const std::string& file : files_of(ending)) {
        const Reading reading = only_reading(file);
        EXPECT_EQ(reading.game->size(), 1U);
        EXPECT_THAT(reading.warnings, ElementsAre(HasSubstr("not by the side")));
    }
}

TEST(CCBridge, AnIllegalMoveDropsOnlyItsVariation) {
    const StoredGame game{.moves = {{1, "77-47"},
                                    {2, "70-62"},
                                    {2, "72-42"},
                                    {3, "79-67"},
                                    {4, "44-45"},
                                    {5, "89-79"},
                                    {5, "19-27"},
                                    {3, "19-27"},
                                    {1, "99-98"},
                                    {1, "26-25"}}};
    for (const std::string& file : files_of(game)) {
        const Reading reading = only_reading(file);
        ASSERT_EQ(reading.error, "");
        EXPECT_EQ(outline(*reading.game), outline(read_games("h2e2 (c3c4) h9g7 (h7e7 b0c2)")[0]));
        EXPECT_THAT(
            reading.warnings,
            ElementsAre("dropped the variation that starts with h0g2 at ply 3: illegal move e5e4 "
                        "at ply 4: there is no piece on e5",
                        HasSubstr("dropped the variation: illegal move at ply 1: it leaves")));
    }
}

TEST(CCBridge, WarningsOfOneGameAreBounded) {
    StoredGame game = short_game("a");
    game.moves.resize(101, {1, "44-45"});
    const Reading reading = only_reading(cbr_of(game));
    ASSERT_EQ(reading.warnings.size(), 21U);
    EXPECT_EQ(reading.warnings.back(), "further variations dropped for an illegal move: 80");
}

TEST(CCBridge, AnIllegalMoveInTheMainLineIsAnError) {
    for (const std::string& file :
         files_of({.title = "a", .moves = {{1, "77-47"}, {2, "44-45"}, {3, "79-67"}}})) {
        const Reading reading = only_reading(file);
        EXPECT_EQ(reading.error, "'a': illegal move e5e4 at ply 2: there is no piece on e5");
        EXPECT_EQ(reading.game->size(), 1U);
    }
}

TEST(CCBridge, LimitsOfAGameAreKept) {
    const Texts shuffle{"09-08", "00-01", "08-09", "01-00"};
    StoredGame game;
    while (game.moves.size() < Game::kMaxPlies) {
        game.moves.push_back({game.moves.size() + 1, shuffle[game.moves.size() % 4]});
    }
    EXPECT_EQ(read_games(older_cbl_of({older_game_of(game)}))[0].size(), Game::kMaxPlies);
    game.moves.push_back({game.moves.size() + 1, shuffle[0]});
    EXPECT_THAT(only_reading(older_cbl_of({older_game_of(game)})).error, HasSubstr("10000 plies"));
    for (const std::string& file : files_of({.comment = std::string(kLongestText + 1, 'a')})) {
        EXPECT_THAT(only_reading(file).error, HasSubstr("longer than 1 MB"));
    }
}

TEST(CCBridge, IsNotTakenForATextThatNamesIt) {
    EXPECT_EQ(read_games("CCBridge Record of my games\n[Red \"a\"]\n1. h2e2")[0].size(), 1U);
    EXPECT_EQ(read_games("[Red \"a\"]\nh2e2 {<ChineseChessRecord>}")[0].size(), 1U);
    EXPECT_THAT(only_reading("CCBridge" + little_endian(0x14, 12)).error, HasSubstr("not known"));
}

TEST(Cbr, ReadsEachFieldToItsLastUnit) {
    // The fields of the header lie side by side, and version 1 lacks two of them.
    std::istringstream fields{
        "Title 64 Category 128 Source 32 Class 32 Event 32 Round 32 Group 16 Table 16 Date 32 "
        "Site 32 TimeControl 32 Red 32 RedTeam 32 RedTime 32 RedElo 16 Black 32 BlackTeam 32 "
        "BlackTime 32 BlackElo 16 Arbiter 32 Recorder 32 Annotator 32 AnnotatorContact 32 "
        "Author 32 AuthorContact 32"};
    std::vector<Tag> tags;
    for (std::string name; fields >> name;) {
        std::size_t size = 0;
        fields >> size;
        tags.push_back({name, name + std::string(size - name.size(), '.')});
    }
    for (const int version : {2, 1}) {
        std::string header;
        for (const Tag& tag : tags) {
            header += utf16(tag.value);
        }
        std::string file = overwritten(cbr_of({}, version), version == 1 ? 52 : 180, header);
        file = overwritten(file, version == 1 ? 1780 : 2036, std::string{"C70\0\3", 5});
        std::vector<Tag> expected = tags;
        expected.insert(expected.end(), {{"ECCO", "C70"}, {"Type", "played ending"}});
        EXPECT_TRUE(std::ranges::equal(read_games(file)[0].tags(), expected)) << version;
        std::erase_if(
            tags, [](const Tag& tag) { return tag.name == "Arbiter" || tag.name == "Recorder"; });
    }
}

TEST(Cbr, NamesItsDamage) {
    const std::string file = cbr_of(annotated_game());
    expect_every_cut_refused(file, 8, file.size());
    const auto error_with = [&file](std::size_t at, std::string_view part) {
        return only_reading(overwritten(file, at, part)).error;
    };
    EXPECT_THAT(error_with(19, "\3"), HasSubstr("CBR version 3"));
    EXPECT_THAT(error_with(2120, "\x38"), HasSubstr("0x38 on a9 is no piece"));
    EXPECT_THAT(error_with(2218, "\xFF\xFF\xFF\xFF"), HasSubstr("false length"));
    EXPECT_THAT(only_reading(file + "more").error, HasSubstr("4 bytes follow"));
    EXPECT_THAT(error_with(2076, "\7"), HasSubstr("its result has the code 7"));
    EXPECT_THAT(only_reading(overwritten(file, 180, utf16("😀").substr(2))).warnings,
                ElementsAre(HasSubstr("not UTF-16LE")));
}

TEST(Cbl, APageWithNoPositionDoesNotFailABook) {
    for (const std::string& file :
         libraries_of({heading("Part 1"), short_game("a"), short_game("b"), heading("Part 2"),
                       heading("End")})) {
        const std::vector<Reading> readings = readings_of(file);
        ASSERT_THAT(titles_of(readings), ElementsAre("a", "b"));
        EXPECT_THAT(readings[0].warnings, ElementsAre(HasSubstr("a page without moves: 'Part 1'")));
        EXPECT_THAT(readings[1].warnings, ElementsAre(HasSubstr("'Part 2'"), HasSubstr("'End'")));
    }
    for (const std::string& file : files_of(heading("Preface"))) {
        const Reading reading = only_reading(file);
        EXPECT_TRUE(reading.is_page);
        EXPECT_THAT(reading.error, HasSubstr("general"));
    }
    for (const std::string& file : libraries_of({})) {
        EXPECT_TRUE(only_reading(file).found_nothing);
    }
}

TEST(Cbl, ABadGameCostsOnlyItself) {
    StoredGame no_position = heading("c");
    no_position.moves = {{1, "77-47"}};
    for (const std::string& file : libraries_of({short_game("a"),
                                                 {.title = "b", .moves = {{1, "44-45"}}},
                                                 no_position,
                                                 short_game("d")})) {
        EXPECT_THAT(titles_of(file),
                    ElementsAre("a", HasSubstr("game 2: 'b': illegal move e5e4"),
                                HasSubstr("game 3: 'c': bad starting position"), "d"));
    }
    const std::string good = cbr_of(short_game("a"));
    EXPECT_THAT(
        titles_of(cbl_of({{"junk" + good}, {good.substr(0, 2000)}, {good, 0, 9}, {good}})),
        ElementsAre(HasSubstr("signature"), HasSubstr("cut short"), HasSubstr("state 9"), "a"));
    const std::string older = older_game_of(short_game("a"));
    EXPECT_THAT(titles_of(older_cbl_of({overwritten(older, 40, "\xFF\xFF"),
                                        older_game_of({.moves = {{2, "77-47"}}}), older})),
                ElementsAre(HasSubstr("false length"), HasSubstr("follows no move"), "a"));
}

std::string shuffled_library() {
    StoredGame long_game = short_game("a");
    long_game.comment.assign(30'000, 'x');
    return cbl_of({{cbr_of(short_game("d")), 9},
                   {cbr_of(short_game("deleted")), 0, 5},
                   {cbr_of(short_game("b")), 2},
                   {cbr_of(long_game), 1},
                   {cbr_of(short_game("c"), 1), 2}});
}

TEST(Cbl, GivesLiveRecordsInDisplayOrder) {
    EXPECT_THAT(titles_of(shuffled_library()), ElementsAre("a", "b", "c", "d"));
    for (std::size_t batch = 1; batch <= 4; ++batch) {
        std::istringstream input{"before" + shuffled_library()};
        input.ignore(6);
        const GameSource records = ccbridge::cbl_source({input, ""}, batch);
        std::string titles;
        while (const std::optional<Reading> record = records()) {
            titles += record->game->tag("Title");
        }
        EXPECT_EQ(titles, "abcd") << batch;
    }
}

TEST(Cbl, ComesThroughAPipeInStoredOrder) {
    Pipe pipe{shuffled_library()};
    const std::vector<Reading> readings = readings_from(pipe);
    ASSERT_THAT(titles_of(readings), ElementsAre("d", "b", "a", "c"));
    EXPECT_THAT(readings[0].warnings, ElementsAre(HasSubstr("through a pipe")));
    for (const std::string& file : libraries_of({short_game("a"), short_game("b")})) {
        Pipe in_order{file};
        EXPECT_THAT(readings_from(in_order).at(0).warnings, IsEmpty());
    }
}

TEST(Cbl, IsReadOnlyAsFarAsItsGamesAreAskedFor) {
    StoredGame game = short_game("a");
    game.comment.assign(4000, 'x');
    for (const std::string& file : libraries_of(std::vector(200, game))) {
        std::istringstream input{file};
        GameReader reader{input};
        EXPECT_TRUE(reader.next()->is_good());
        EXPECT_GT(input.rdbuf()->in_avail(), static_cast<std::streamsize>(file.size() * 3 / 4));
    }
}

TEST(Cbl, KeepsWhatComesBeforeACut) {
    const Texts files = libraries_of({short_game("a"), short_game("b"), short_game("c")});
    const std::string cut = files[0].substr(0, files[0].size() - 4096 - 3000);
    const auto expected = ElementsAre("a", HasSubstr("record is cut short"),
                                      HasSubstr("records that are missing: 1"));
    EXPECT_THAT(titles_of(cut), expected);
    Pipe pipe{cut};
    EXPECT_THAT(titles_of(readings_from(pipe)), expected);
    expect_every_cut_refused(files[0], 8, 100);
    EXPECT_THAT(only_reading(overwritten(files[0], 60, "\xFF\xFF\xFF\xFF")).error,
                HasSubstr("false count"));
    EXPECT_THAT(only_reading(overwritten(files[0], 16, "\4")).error, HasSubstr("CBL version 4"));

    expect_every_cut_refused(files[1], 8, files[1].size());
    EXPECT_THAT(titles_of(files[1].substr(0, files[1].size() - 1)),
                ElementsAre("a", "b", HasSubstr("after 2 of its 3 records: it is cut short")));
    EXPECT_THAT(titles_of(overwritten(files[1], 82, "\2")),
                ElementsAre("a", "b", HasSubstr("does not end where its header says")));
}

TEST(Cbl, ReportsAFailedReadAfterTheGamesBeforeIt) {
    struct FailingPipe : Pipe {
        using Pipe::Pipe;
        int_type underflow() override { throw std::ios::failure{"the disk failed"}; }
    };
    StoredGame long_game = short_game("b");
    long_game.comment.assign(100'000, 'x');
    for (const std::string& file : libraries_of({short_game("a"), long_game})) {
        FailingPipe pipe{file.substr(0, file.size() - 10'000)};
        EXPECT_THAT(titles_of(readings_from(pipe)),
                    ElementsAre("a", HasSubstr("reading it failed")));
    }
}

TEST(OlderCbl, TellsItsEncodingAndKeepsBarsInsideCharacters) {
    // In Big5 四 ends in a bar, and so does 億 in GBK.
    for (const auto& [text, encoding] :
         {std::pair{"紅方進車以後，黑方應該退馬，象棋大師認為這是變化之四\r\n", Encoding::Big5},
          {"红方进车以后，黑方应该退马，象棋大师认为变化过億\r\n", Encoding::Gb18030}}) {
        const std::vector<GameTree> games = read_games(older_cbl_of(
            {older_game_of(short_game("plain")), older_game_of({.comment = text}, encoding)}));
        std::string expected = text;
        std::erase(expected, '\r');
        EXPECT_EQ(games.at(1).notes(GameTree::kRoot).comment, expected);
    }
}

TEST(OlderCbl, RefusesAtOnceAPackedSizePastTheLimit) {
    const std::string header = "CCBridge" + little_endian(0x15) + little_endian(1);
    EXPECT_THAT(only_reading(header + little_endian((256U << 20U) + 1)).error,
                HasSubstr("at most 256 MB"));
}

std::string packed(const std::string& library) {
    const std::vector<Bytef> body(library.begin() + 20, library.end());
    uLongf size = compressBound(body.size());
    std::vector<Bytef> stream(size);
    EXPECT_EQ(compress(stream.data(), &size, body.data(), body.size()), Z_OK);
    return overwritten(library.substr(0, 20), 12, "\2") + text_of_bytes(stream.data(), size);
}

TEST(OlderCbl, IsUnpacked) {
    const std::string game = older_game_of(annotated_game());
    expect_game(packed(older_cbl_of({game})), kAnnotatedPgn);
    const std::string long_game = older_game_of({.comment = std::string(100'000, 'x')});
    EXPECT_EQ(read_games(packed(older_cbl_of({game, long_game, game}))).size(), 3U);
}

TEST(OlderCbl, NamesTheDamageToItsPackedData) {
    const std::string plain = older_cbl_of({older_game_of(short_game("a"))});
    std::string file = packed(plain);
    expect_every_cut_refused(file, 8, file.size());
    EXPECT_THAT(only_reading(overwritten(file, 20, "xx")).error,
                HasSubstr("packed data is damaged"));
    // More than the header states is not unpacked.
    EXPECT_THAT(titles_of(packed(plain + std::string(1'000'000, '\0'))),
                ElementsAre(HasSubstr("packed data is damaged")));
    // The checksum is last, and no game is given before it.
    file.back() = static_cast<char>(~file.back());
    EXPECT_THAT(titles_of(file), ElementsAre(HasSubstr("packed data is damaged")));
}

std::string cbf_with(std::string_view from, std::string_view to) {
    std::string text = cbf_of(annotated_game());
    return text.replace(text.find(from), from.size(), to);
}

TEST(Cbf, IsTheSameHoweverItWasSaved) {
    const std::string text = cbf_of(annotated_game());
    for (const std::string& file :
         {utf16(text), Codec{Encoding::Gb18030}.encode(text.substr(3)), text + "\r\n\x1A",
          "\n " + text.substr(text.find("<Chinese")), cbf_with("?>", "?><!-- <a> -->"),
          cbf_with("<![CDATA[顺炮]]>", "&#39034;<![CDATA[炮]]>"), cbf_with(kStartFen, ""),
          cbf_with("<Site />", "<DateModified>2020-01-01</DateModified>")}) {
        expect_game(file, kAnnotatedPgn);
    }
    EXPECT_THAT(titles_of(cbf_of(short_game("a")) + cbf_of(short_game("b"))),
                ElementsAre("a", "b"));
    EXPECT_EQ(read_games(cbf_with("顺炮", "\n[Red \"a\"] [DhtmlXQ]"))[0].size(), 7U);
}

TEST(Cbf, NamesItsDamage) {
    const std::string text = cbf_of(annotated_game());
    expect_every_cut_refused(text, text.find(" Version"), text.size());
    const auto error_with = [](std::string_view from, std::string_view to) {
        return only_reading(cbf_with(from, to)).error;
    };
    EXPECT_THAT(error_with("</Red>", "</Black>"), HasSubstr("line 6: the XML is damaged"));
    EXPECT_THAT(error_with("70-62", "70-6x"), HasSubstr("move 2 of the record must be such as"));
    EXPECT_THAT(error_with("00-00", "77-47"), HasSubstr("first <Move>"));
    EXPECT_THAT(error_with(R"( branch="1")", ""), HasSubstr("follows the end of the game"));
    EXPECT_THAT(error_with("<Move value=\"70", "<Mvoe value=\"70"), HasSubstr("'Mvoe'"));
    EXPECT_THAT(error_with(R"(<Move value="26-25" end="1" />)", ""),
                HasSubstr("moves are missing"));
    EXPECT_THAT(error_with("rnbakabnr", "rnbakabn"), HasSubstr("bad FEN"));
    EXPECT_THAT(error_with(">2<", ">won<"), HasSubstr("<RecordResult> must be a number"));
    EXPECT_THAT(titles_of(text + "1. h2e2").back(), HasSubstr("not the text '1. h2e2'"));
}

TEST(Cbf, WarnsOfWhatItCannotUse) {
    const auto warnings_with = [](std::string_view from, std::string_view to) {
        return only_reading(cbf_with(from, to)).warnings;
    };
    EXPECT_THAT(warnings_with("<Site />", "<Wind>3</Wind>"), ElementsAre(HasSubstr("'Wind'")));
    EXPECT_THAT(warnings_with("许", "&#xD800;"), ElementsAre(HasSubstr("U+FFFD")));
}

}  // namespace
}  // namespace chuhe::test
