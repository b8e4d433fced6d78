
#include <gtest/gtest.h>

#include <bit>
#include <map>
#include <set>
#include <thread>

#include "bitboard/movegen.h"
#include "engine/engine.h"
#include "records/books/database.h"
#include "records/books/keys.h"
#include "records/books/open.h"
#include "records/books/tally.h"
#include "support/random.h"
#include "tests/records/books/books.h"
#include "tests/support/positions.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"

namespace chuhe::test {
namespace {

class SqliteBooks : public testing::Test {
protected:
    SharedBook book_of(const std::string& sql) {
        folder_.write("book", "");
        sqlite::Database{path_, SQLITE_OPEN_READWRITE}.execute(sql.c_str());
        return open_book(path_);
    }

    SharedBook book_of(BookTally& tally, std::uint64_t min_games = 1) {
        folder_.write("book", "");
        write_obk(tally, min_games, path_);
        return open_book(path_);
    }

    static std::string obk_table(const std::string& name) {
        return "CREATE TABLE " + name +
               "(id INTEGER PRIMARY KEY, vkey INTEGER, vmove INTEGER, vscore INTEGER, vwin INTEGER,"
               "vdraw INTEGER, vlost INTEGER, vvalid INTEGER, vmemo BLOB, vindex INTEGER);"
               "INSERT INTO " +
               name + "(vkey, vmove, vscore, vwin, vdraw, vlost, vvalid) VALUES ";
    }

    ScratchFolder folder_;
    const std::string path_ = folder_ / "book";
};

TEST_F(SqliteBooks, ReadsObkWithEitherKindOfKey) {
    book_of(obk_table("bhobk") +
            "(0x628D04D7C9C144AE, 0xAAA7, 5, 3, 2, 1, 1),"
            "(0x628D04D7C9C144AE, 0xC3B3, 9, 9, 9, 9, 0),"
            "(0x628D04D7C9C144AE, 0xC373, 9, 9, 9, 9, 1),"
            "(0xA1EAD1F6470E07EE, 0x3455, 1, 1, 0, 0, 1)");
    const sqlite::Database database{path_, SQLITE_OPEN_READWRITE};
    sqlite::Statement{database, "INSERT INTO bhobk VALUES(9, ?, 0x3A59, 0, 7, 0, 0, 1, NULL, 0)"}
        .with(-2.684809862467861e-145)
        .next();
    const SharedBook book = open_book(path_);
    const BookEntry start = book->look_up(after(""));
    EXPECT_EQ(start.moves, (std::vector<BookMove>{{move_of("h2e2"), {3, 2, 1}, 5}}));
    EXPECT_EQ(start.illegal, 1U);
    EXPECT_EQ(listed(*book, "h2e2"), "h9g7 b9c7");
    EXPECT_EQ(listed(*book, "b2e2"), "b9c7 h9g7");
}

TEST_F(SqliteBooks, ReadsPfBook) {
    const SharedBook book =
        book_of(obk_table("pfBook") + "(0xA1EAD1F6470E07EE, 0x3A59, 1, 0, 0, 0, 1)");
    EXPECT_EQ(listed(*book, "h2e2"), "h9g7");
}

TEST_F(SqliteBooks, ReadsXqb) {
    const std::string tables =
        "CREATE TABLE book(id, key BLOB, move, score, win, draw, lost, valid, memo);"
        "CREATE TABLE information(name TEXT, value TEXT);"
        "INSERT INTO book VALUES"
        "(1, X'CEB7CEF37AC801E079F7DF7DF00002EBAEBAEB02C004653A56939440', 0x7774, 0,0,0,0,1,NULL),"
        "(2, X'CEB7CEF37AC801E3C1F7DF7DF00002EBAEBAEB02C004653A56939440', 0x9776, 0,3,0,0,1,NULL);"
        "INSERT INTO information VALUES('version', 1),";
    const SharedBook book = book_of(tables + "('type', 'xiangqi')");
    EXPECT_EQ(listed(*book, ""), "h2e2");
    EXPECT_EQ(listed(*book, "h2e2"), "h9g7");
    EXPECT_EQ(listed(*book, "b2e2"), "b9c7");
    EXPECT_EQ(book->look_up(after("b2e2")).moves.at(0).counts.games(), 3U);
    EXPECT_THAT([&] { return book_of(tables + "('type', 'jieqi')"); }, refuses_with("'jieqi'"));
}

TEST_F(SqliteBooks, RefusesWhatIsForeignOrDamaged) {
    EXPECT_THAT([&] { return book_of("CREATE TABLE mail(text)"); },
                refuses_with("lacks the tables"));
    EXPECT_THAT([&] { return book_of("CREATE TABLE bhobk(vkey)"); }, refuses_with("vmove"));

    EXPECT_THAT(
        [&] { return book_of(obk_table("bhobk") + "(0x628D04D7C9C144AE, 0xA7AA, 1, 0, 0, 0, 1)"); },
        refuses_with("stored backwards"));
    EXPECT_EQ(book_of(obk_table("bhobk") + "(0x628D04D7C9C144AE, 0xAAA7, 1, -4, 0, 0, 1)")
                  ->look_up(after(""))
                  .illegal,
              1U);

    book_of(obk_table("bhobk") + "(0xA1EAD1F6470E07EE, 0x593A, 1, 0, 0, 0, 1)");
    Engine engine{open_books};
    engine.set_option("OwnBook", "true");
    engine.set_option("BookFile", path_);
    const Report report = engine.search(Game{after("h2e2")}, {.depth = 5});
    EXPECT_EQ(report.depth, 5);
    EXPECT_TRUE(holds_text(report.remarks.at(0), "stored backwards"));

    folder_.write("book", folder_.read("book").substr(0, 4096));
    EXPECT_THAT([&] { return open_book(path_); }, refuses_with("malformed"));
}

TEST_F(SqliteBooks, DoesNotDependOnTheIndex) {
    // The index is built on another column, and then said to be on the keys.
    const SharedBook book =
        book_of(obk_table("bhobk") +
                "(0x628D04D7C9C144AE, 0xAAA7, 5, 3, 2, 1, 1);"
                "CREATE INDEX idxkey ON bhobk(vmove); PRAGMA writable_schema = ON;"
                "UPDATE sqlite_master SET sql = 'CREATE INDEX idxkey ON bhobk(vkey)' WHERE name = "
                "'idxkey'");
    EXPECT_EQ(listed(*book, ""), "h2e2");
}

TEST_F(SqliteBooks, FindsAKeyThatSqliteHasMadeAWholeNumber) {
    Random random{3};
    Position position = Position::start();
    const auto is_whole = [](double key) { return key < -0x1p53 && key > -0x1p62; };
    while (!is_whole(std::bit_cast<double>(obk_key(position.setup())))) {
        position = Position::start();
        for (int ply = 0; ply < 3; ++ply) {
            const MoveList moves = legal_moves(position);
            position.make(moves[random.below(moves.size())]);
        }
    }
    const Move move = legal_moves(position)[0];
    const auto key = static_cast<std::int64_t>(std::bit_cast<double>(obk_key(position.setup())));
    const SharedBook book =
        book_of(obk_table("bhobk") + fmt::format("({}, {}, 1, 0, 0, 0, 1)", key, obk_code(move)));
    EXPECT_EQ(book->look_up(position).moves.at(0).move, move);
}

TEST_F(SqliteBooks, WaitsForAWriter) {
    book_of(obk_table("bhobk") + "(0x628D04D7C9C144AE, 0xAAA7, 5, 3, 2, 1, 0)");
    const sqlite::Database writer{path_, SQLITE_OPEN_READWRITE};
    writer.execute("BEGIN EXCLUSIVE; UPDATE bhobk SET vvalid = 1");
    const std::jthread later{[&writer] {
        std::this_thread::sleep_for(std::chrono::milliseconds{50});
        writer.execute("COMMIT");
    }};
    EXPECT_EQ(listed(*open_book(path_), ""), "h2e2");
}

TEST_F(SqliteBooks, LeavesNoFileBesideABookWithALog) {
    const auto files = [this] {
        return std::distance(std::filesystem::directory_iterator{folder_ / ""}, {});
    };
    book_of("PRAGMA journal_mode = WAL;" + obk_table("bhobk") +
            "(0x628D04D7C9C144AE, 0xAAA7, 5, 3, 2, 1, 0)");
    EXPECT_EQ(files(), 1);
    {
        const sqlite::Database writer{path_, SQLITE_OPEN_READWRITE};
        writer.execute("UPDATE bhobk SET vvalid = 1");
        EXPECT_EQ(listed(*open_book(path_), ""), "h2e2");
        folder_.write("a copy#%3f", folder_.read("book"));
        folder_.write("a copy#%3f-wal", folder_.read("book-wal"));
    }
    EXPECT_EQ(listed(*open_book(folder_ / "a copy#%3f"), ""), "h2e2");
    EXPECT_EQ(files(), 3);
}

TEST_F(SqliteBooks, CountsAsAPlainTallyDoes) {
    // Games of a few moves that come in mirrored pairs, so that they transpose and repeat.
    const std::string_view few =
        "b0c2 c2b0 h0g2 g2h0 e3e4 c3c4 g3g4 b9c7 c7b9 h9g7 g7h9 e6e5 a9a8 i9i8";
    const auto mirror_of = [](const Position& position) {
        return Position{position.setup().mirrored()};
    };
    std::map<std::string, std::map<std::string, GameCounts>> plain;
    BookTally tally;
    Random random{7};
    for (int number = 0; number < 1500; ++number) {
        const auto result = static_cast<Result>(random.below(4));
        std::set<std::string> seen;
        Game game;
        while (game.moves().size() < 8) {
            const Position position = game.position();
            const MoveList moves = legal_moves(position);
            const Move move = moves[random.below(moves.size())];
            if (few.find(move.text()) == std::string_view::npos) {
                continue;
            }
            for (const auto& [fen, played] : {std::pair{to_fen(position), move},
                                              {to_fen(mirror_of(position)), move.mirrored()}}) {
                if (seen.insert(fen).second) {
                    GameCounts& counts = plain[fen][played.text()];
                    const Colour mover = position.side_to_move();
                    counts.unfinished += result == Result::Ongoing ? 1 : 0;
                    counts.draws += result == Result::Draw ? 1 : 0;
                    counts.wins += result == win_for(mover) ? 1 : 0;
                    counts.losses += result == win_for(opposite(mover)) ? 1 : 0;
                }
            }
            game.play(move);
        }
        tally.add(game.start_position(), game.moves(), result);
    }

    for (const std::uint64_t min_games : {1U, 3U}) {
        const SharedBook book = book_of(tally, min_games);
        for (auto [fen, expected] : plain) {
            std::erase_if(expected,
                          [&](const auto& row) { return row.second.games() < min_games; });
            std::map<std::string, GameCounts> found;
            for (const BookMove& move : book->look_up(position_of(fen)).moves) {
                found[move.move.text()] = move.counts;
            }
            ASSERT_EQ(found, expected) << fen;
        }
    }
    // The GUIs look for a key with its top bit set among the doubles only.
    const sqlite::Database database{path_, SQLITE_OPEN_READONLY};
    EXPECT_TRUE(
        (sqlite::Statement{database, "SELECT 1 FROM bhobk WHERE typeof(vkey) = 'real'"}.next()));
}

}  // namespace
}  // namespace chuhe::test
