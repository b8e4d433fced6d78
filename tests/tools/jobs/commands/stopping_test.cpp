// Each command that writes is stopped by each signal, and by a full disk, at seeded points.
#include <gtest/gtest.h>

#include <regex>

#include "support/random.h"
#include "tests/support/process_watch.h"
#include "tests/tools/jobs/commands/workplace.h"

namespace chuhe::test {
namespace {

struct Writer {
    std::string name;
    /// It never ends by itself.
    std::string line;
    /// Where its finished work must be.
    std::string place;
    /// For work that is not games: a line that succeeds only if that work is sound.
    std::string proof{};
    std::string preparation{};
    /// The room on its full disk, in which some work can be finished.
    std::uint64_t least_blocks = 2;
    std::uint64_t spare_blocks = 13;

    friend void PrintTo(const Writer& writer, std::ostream* out) { *out << writer.name; }
};

std::vector<Writer> writers() {
    const std::string quick{kQuickGames};
    const std::string selfplay = "chuhe selfplay --games 99999" + quick;
    const std::string match = "chuhe match --engine '' --engine '' --games 99999" + quick;
    const std::string generate = "chuhe-train generate --nodes 20 --threads 1 --out data";
    const std::string fit = "chuhe-train fit data --threads 1 --out net";
    return {
        {"Convert", "chuhe convert all.pgn - -o old.pgn", "old.partial.pgn"},
        {"ConvertToNewFile", "chuhe convert all.pgn - -o new.pgn", "new.pgn"},
        {"ConvertInPlace", "chuhe convert all.pgn - -o all.pgn", "all.partial.pgn"},
        {"Annotate", "chuhe annotate all.pgn - --depth 1 -o old.pgn", "old.partial.pgn"},
        {"Selfplay", selfplay + " --pgn old.pgn >/dev/null", "old.partial.pgn"},
        {"Match", match + " --concurrency 2 --pgn new.pgn >/dev/null", "new.pgn"},
        {"MatchInFolder", match + " --out work --pgn old.pgn >/dev/null", "work"},
        // Nobody reads its report, so it ends up waiting for the pipe.
        {"Merge", "chuhe merge work --pgn old.pgn", "old.partial.pgn", "",
         "chuhe selfplay --games 400 --out work" + quick},
        {"Perft", "chuhe perft 7 --out work", "work", "chuhe merge work --partial", "", 1, 0},
        {"Tune",
         "chuhe tune --engine cmd=chuhe --param name=MultiPV --games 99998 --out work" + quick +
             " >/dev/null",
         "work", "puppet print work/journal.tsv"},
        {"BookOpenings", "chuhe book openings --count 9999999 --nodes 10 --plies 3 -o new.epd",
         "new.epd", "chuhe convert new.epd"},
        {"Tablebase", "chuhe tablebase generate one-attacker --out tables >/dev/null", "tables",
         "chuhe tablebase verify tables", "", 4},
        {"Generate", generate + " --games 9999999", "data", "chuhe-train calibrate data", "", 40,
         19},
        {"Fit", fit + " --epochs 99999 >/dev/null", "net", fit + " --epochs 1 --resume",
         generate + " --games 32"},
    };
}

/// What the first group of `pattern` matches, or "".
std::string found_in(const std::string& text, const char* pattern) {
    std::smatch match;
    return std::regex_search(text, match, std::regex{pattern}) ? match.str(1) : "";
}

class Stopped : public testing::TestWithParam<Writer> {
protected:
    Stopped() {
        if (!GetParam().preparation.empty()) {
            place_.run(GetParam().preparation);
        }
        older_ = place_.files();
    }

    [[nodiscard]] std::size_t bytes_written() const {
        std::size_t bytes = 0;
        for (const auto& [name, content] : place_.files()) {
            const bool is_work = !older_.contains(name) &&
                                 name.find("manifest") == std::string::npos &&
                                 !name.starts_with("net/");
            bytes += is_work || name == "net/loss.svg" ? content.size() : 0;
        }
        return bytes;
    }

    /// Also takes the new files away, for the next run.
    void expect_nothing_lost(const std::string& errors) const {
        const Writer& writer = GetParam();
        if (!writer.proof.empty()) {
            place_.run(writer.proof);
        } else {
            EXPECT_EQ(found_in(errors, "what was finished is in ([^,\n]*)"), writer.place);
            const std::size_t games = place_.games_in(writer.place);
            const std::string told = found_in(errors, R"((?:games written:|stopped after) (\d+))");
            EXPECT_GT(games, 0U);
            EXPECT_TRUE(told.empty() || told == std::to_string(games)) << games << " games";
        }
        std::filesystem::remove_all(place_ / writer.place);
        EXPECT_TRUE(place_.files() == older_) << "an older file changed, or a draft was left";
    }

    Workplace place_;
    std::map<std::string, std::string> older_;
    Random random_{17};
};

TEST_P(Stopped, ByEachSignal) {
    for (const Signal signal : {Signal::Interrupt, Signal::Terminate, Signal::HangUp}) {
        const std::size_t point = 1 + random_.below(GetParam().proof.empty() ? 8000 : 100);
        os::ChildProcess process{place_.launch("exec " + GetParam().line)};
        ASSERT_TRUE(eventually([&] { return bytes_written() >= point; }));
        // Twice, as `timeout` does.
        send(signal, process.id());
        send(signal, process.id());
        ASSERT_TRUE(eventually([&] { return !is_running(process.id()); }));
        const Finished run = finish(process);
        SCOPED_TRACE(fmt::format("signal {} after {} bytes: {}", static_cast<int>(signal), point,
                                 run.errors));
        EXPECT_EQ(run.ending, "exit status 1");
        expect_nothing_lost(run.errors);
    }
}

/// A limit on the size of files stands in for a full disk, and raises SIGXFSZ too.
std::string with_room_for(std::uint64_t blocks, const std::string& line) {
    return fmt::format("ulimit -f {}; {}", blocks, line);
}

TEST_P(Stopped, ByAFullDisk) {
    const Writer& writer = GetParam();
    for (int round = 0; round < 2; ++round) {
        const std::uint64_t blocks = writer.least_blocks + random_.below(writer.spare_blocks + 1);
        const std::string errors = place_.run(with_room_for(blocks, writer.line), 2);
        SCOPED_TRACE(fmt::format("{} blocks: {}", blocks, errors));
        EXPECT_TRUE(holds_text(errors, "cannot write "));
        expect_nothing_lost(errors);
    }
}

INSTANTIATE_TEST_SUITE_P(Writing, Stopped, testing::ValuesIn(writers()),
                         testing::PrintToStringParamName{});

TEST(FullDisk, LeavesAFoldersFilesAsTheyWereOnAResume) {
    const Workplace place;
    const std::string selfplay =
        fmt::format("chuhe selfplay --games 30 --out work --resume{}", kQuickGames);
    const std::string fit = "chuhe-train fit data --threads 1 --out net --resume --epochs ";
    place.run(selfplay + " && chuhe-train generate --nodes 20 --games 32 --out data && " + fit +
              "1");
    const auto older = place.files();
    for (const std::string& line : {selfplay, fit + "2"}) {
        EXPECT_TRUE(holds_text(place.run(with_room_for(4, line), 2), "cannot write "));
        EXPECT_TRUE(place.files() == older) << line;
    }
}

TEST(FullDisk, LeavesTheOlderBook) {
    const Workplace place;
    place.write("old.obk", "older");
    const auto older = place.files();
    EXPECT_TRUE(holds_text(place.run(with_room_for(9, "chuhe book build all.pgn -o old.obk"), 2),
                           "cannot write old.obk"));
    EXPECT_TRUE(place.files() == older);
}

TEST(Interruption, LeavesTheOlderBook) {
    const Workplace place;
    place.write("old.obk", "older");
    place.write("bad.pgn", "1. a0a5 *");
    const auto older = place.files();
    for (const Signal signal : {Signal::Interrupt, Signal::Terminate, Signal::HangUp}) {
        // The report of the bad game shows that the work has begun.
        os::ChildProcess process{
            place.launch("exec chuhe book build all.pgn bad.pgn - -o old.obk")};
        std::ignore = process.read_line(os::in(std::chrono::minutes{1}));
        send(signal, process.id());
        EXPECT_TRUE(holds_text(finish(process).errors, "no book was written"));
    }
    EXPECT_TRUE(place.files() == older);
}

TEST(Interruption, KeepsTheGameUnderReviewAndItsChart) {
    const Workplace place;
    place.write("old.svg", "older");
    os::ChildProcess process{
        place.launch("exec chuhe annotate all.pgn --movetime 50 -o old.pgn --chart old.svg")};
    ASSERT_TRUE(eventually([&] { return !place.read("old.partial.pgn").empty(); }));
    send(Signal::HangUp, process.id());
    const Finished run = finish(process);
    EXPECT_EQ(run.ending, "exit status 1");
    EXPECT_GT(place.games_in("old.partial.pgn"), 0U);
    EXPECT_TRUE(holds_text(run.errors,
                           "old.svg is left as it was; what was finished is in old.partial.svg"));
    EXPECT_TRUE(place.read("old.partial.svg").starts_with("<svg"));
    EXPECT_EQ(place.read("old.svg"), "older");
}

TEST(Interruption, LeavesWholeGamesInAFolder) {
    const Workplace place;
    os::ChildProcess process{place.launch("exec chuhe convert all.pgn - --to xqf -o out/")};
    ASSERT_TRUE(eventually([&] { return !place.read("out/all-5.xqf").empty(); }));
    send(Signal::Terminate, process.id());
    const Finished run = finish(process);
    EXPECT_EQ(run.ending, "exit status 1");
    EXPECT_TRUE(holds_text(run.errors, "what was finished is in out/"));
    EXPECT_TRUE(holds_text(run.errors, fmt::format("games written: {}\n", place.games_in("out"))));
}

TEST(Interruption, EndsTheWaitForAnEngineAndKeepsTheLog) {
    const Workplace place;
    place.write("log", "older");
    os::ChildProcess process{
        place.launch("exec chuhe match --engine 'cmd=puppet arg=sleep' --engine '' --log log")};
    ASSERT_TRUE(eventually([&] { return !place.read("log.partial").empty(); }));
    send(Signal::Interrupt, process.id());
    const Finished run = finish(process);
    EXPECT_EQ(run.ending, "exit status 1");
    EXPECT_TRUE(holds_text(run.errors, "is in log.partial"));
    EXPECT_EQ(place.read("log"), "older");
}

TEST(Interruption, IsInTheStatusOfASearch) {
    const Workplace place;
    os::ChildProcess process{place.launch("exec chuhe search --depth 200")};
    ASSERT_EQ(process.read_line(os::in(std::chrono::minutes{1})).status,
              os::ChildProcess::Status::Done);
    // The first line may be a heading, from before the search.
    std::ignore = process.read_line(os::in(std::chrono::minutes{1}));
    send(Signal::Interrupt, process.id());
    const Finished run = finish(process);
    EXPECT_EQ(run.ending, "exit status 1");
    EXPECT_TRUE(holds_text(run.output, "Best move"));
}

}  // namespace
}  // namespace chuhe::test
