#include "tools/os/child_process.h"

#include <gtest/gtest.h>

#include <set>

#include "support/path.h"
#include "support/text.h"
#include "tests/support/process_watch.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"

namespace chuhe::os {
namespace {

using namespace std::chrono_literals;
using Status = ChildProcess::Status;

Launch puppet(const std::string& action) {
    return {CHUHE_PUPPET, {action}};
}

TEST(ChildProcess, ReadsLinesHoweverTheyEnd) {
    ChildProcess child{puppet("answer")};
    ASSERT_EQ(child.write("this\n", in(60s)), Status::Done);
    for (const char* const expected : {"got this", "", "last"}) {
        const ChildProcess::Line line = child.read_line(in(60s));
        EXPECT_EQ(line.status, Status::Done);
        EXPECT_EQ(line.text, expected);
    }
    EXPECT_EQ(child.read_line(in(60s)).status, Status::Ended);
    EXPECT_EQ(child.end(in(60s)), "exit status 3");
}

TEST(ChildProcess, KeepsStandardErrorApart) {
    ChildProcess child{puppet("both")};
    std::set<std::pair<std::string, bool>> lines;
    for (ChildProcess::Line line; (line = child.read_line(in(60s))).status == Status::Done;) {
        lines.emplace(line.text, line.on_standard_error);
    }
    EXPECT_EQ(lines, (decltype(lines){{"out", false}, {"error", true}}));
}

TEST(ChildProcess, PassesArgumentsAsTheyAreWritten) {
    const std::vector<std::string> words{
        "$HOME; *", "`id`",        "%PATH% & ^", "*",          "",      "a\tb",        "楚 河𠀀",
        R"(")",     R"(say "hi")", R"(a\"b)",    R"(C:\a b\)", R"(\\)", R"(a \\" \\)", "'"};
    Launch launch = puppet("echo");
    launch.arguments.insert(launch.arguments.end(), words.begin(), words.end());
    ChildProcess child{launch};
    for (const std::string& word : words) {
        EXPECT_EQ(child.read_line(in(60s)).text, word);
    }
    EXPECT_EQ(child.read_line(in(60s)).status, Status::Ended);
    EXPECT_THAT([] { ChildProcess{{"echo a; echo b"}}; }, test::refuses_with("no such program"));
}

TEST(ChildProcess, IsFoundInItsDirectoryAndRunsThere) {
    const test::ScratchFolder folder;
    const std::filesystem::path directory = utf8_path(folder / "" + "楚 河");
    create_directory(directory);
    test::place_program(CHUHE_PUPPET, directory);
    std::ofstream{directory / "name"} << "found\n";
    for (const char* const name : {"puppet", "./puppet"}) {
        ChildProcess child{{name, {"print", "name"}, directory.string()}};
        EXPECT_EQ(child.read_line(in(60s)).text, "found");
    }
}

TEST(ChildProcess, RefusesWhatIsNoProgram) {
    const test::ScratchFolder folder;
    // Windows would give a batch file to its shell.
    for (const char* const name : {"engine.exe", "engine.bat", "engine.CMD"}) {
        folder.write(name, "echo started\n");
        EXPECT_THAT([&] { ChildProcess{{folder / name}}; }, test::refuses_with("cannot start"));
    }
}

TEST(ChildProcess, EveryWaitEnds) {
    std::stop_source stop;
    ChildProcess child{puppet("sleep"), stop.get_token()};
    EXPECT_EQ(child.read_line(in(10ms)).status, Status::TimedOut);
    EXPECT_EQ(child.write(std::string(1 << 21, 'x'), in(10ms)), Status::TimedOut);
    stop.request_stop();
    EXPECT_EQ(child.read_line(in(600s)).status, Status::Stopped);
    EXPECT_THAT(child.end(in(600s)), testing::AnyOf("signal 9", "exit status 137"));
}

TEST(ChildProcess, SurvivesWritingToADeadProgram) {
    ChildProcess child{puppet("nothing")};
    EXPECT_EQ(child.write(std::string(1 << 21, 'x'), in(60s)), Status::Ended);
}

TEST(ChildProcess, RefusesAnEndlessLine) {
    EXPECT_EQ(ChildProcess(puppet("babble")).read_line(in(60s)).status, Status::LineTooLong);
}

TEST(ChildProcess, SeesAnExitBehindAGrandchildAndKillsThatToo) {
    int grandchild = 0;
    {
        ChildProcess child{puppet("leave-a-child")};
        ASSERT_TRUE(test::eventually([&] {
            grandchild = parse_integer<int>(child.read_line(in(60s)).text).value_or(0);
            return grandchild != 0;
        }));
        EXPECT_EQ(child.read_line(in(60s)).status, Status::Ended);
        EXPECT_TRUE(test::is_running(grandchild));
    }
    EXPECT_TRUE(test::eventually([&] { return !test::is_running(grandchild); }));
}

}  // namespace
}  // namespace chuhe::os
