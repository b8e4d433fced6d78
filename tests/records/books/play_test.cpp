#include <gtest/gtest.h>

#include <set>

#include "records/books/open.h"
#include "tests/engine/protocol/local_session.h"
#include "tests/records/books/books.h"
#include "tests/support/scratch_folder.h"

namespace chuhe::test {
namespace {

class BookPlaying : public testing::Test {
protected:
    BookPlaying() {
        // No search would choose the first move.
        folder_.write("odd book.dat", dat_file({{0x052656D5, 0xB7C7, 1}}));
        folder_.write("small.dat", dat_file(kSmallDat));
    }

    std::string move_after(const std::string& lines) {
        return word_after(gui_.ask(lines, "bestmove"), "bestmove");
    }

    ScratchFolder folder_;
    const std::string odd_ = folder_ / "odd book.dat";
    LocalSession gui_;
};

TEST_F(BookPlaying, IsOffUntilAskedFor) {
    EXPECT_NE(move_after("setoption name BookFile value " + odd_ + "\ngo depth 5"), "e0e1");
    const Lines lines = gui_.exchange("setoption name OwnBook value true\ngo depth 40", "bestmove");
    EXPECT_EQ(word_after(lines.back(), "bestmove"), "e0e1");
    EXPECT_EQ(count_holding(lines, "info string book move"), 1);

    EXPECT_NE(move_after("go searchmoves h2e2 b2e2 depth 2"), "e0e1");
    EXPECT_NE(move_after("go infinite\nstop"), "e0e1");
    EXPECT_EQ(move_after("go ponder wtime 9000\nponderhit"), "e0e1");
    // A refused file leaves the book as it was.
    EXPECT_TRUE(holds(gui_.ask("setoption name BookFile value /no/such.obk", "info string"),
                      "/no/such.obk"));
    EXPECT_EQ(move_after("go depth 1"), "e0e1");
}

TEST_F(BookPlaying, VariesWithTheSeed) {
    gui_.send("setoption name OwnBook value true");
    std::set<std::string> moves;
    for (int seed = 0; seed < 30; ++seed) {
        const std::string go = "setoption name Seed value " + std::to_string(seed) + "\ngo depth 1";
        const std::string move = move_after(go);
        EXPECT_EQ(move_after(go), move);
        EXPECT_TRUE(holds(listed(*built_in_book(), ""), move));
        moves.insert(move);
    }
    EXPECT_GE(moves.size(), 3U);
}

TEST_F(BookPlaying, TakesUcciListsAndBans) {
    const Lines options = gui_.exchange("ucci", "ucciok");
    EXPECT_EQ(count_holding(options, "option usebook type check default false"), 1);
    EXPECT_EQ(count_holding(options, "option bookfiles type string"), 1);
    gui_.send("setoption usebook true\nsetoption bookfiles " + odd_ + ";" + folder_ / "small.dat");
    EXPECT_EQ(move_after("go depth 1"), "e0e1");
    EXPECT_EQ(move_after("banmoves e0e1 h2e2\ngo depth 1"), "a0a1");
    EXPECT_EQ(move_after("position startpos moves b2e2\ngo depth 1"), "b9c7");
}

TEST_F(BookPlaying, WorksUnderXboard) {
    EXPECT_EQ(gui_.ask("xboard\noption OwnBook=1\noption BookFile=" + odd_ + "\nnew\ngo", "move"),
              "move e0e1");
}

}  // namespace
}  // namespace chuhe::test
