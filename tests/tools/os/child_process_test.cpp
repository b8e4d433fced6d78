#include "tools/os/child_process.h"

#include <gtest/gtest.h>

#include <set>

#include "tests/support/process_watch.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"

namespace chuhe::os {
namespace {

using namespace std::chrono_literals;
using Status = ChildProcess::Status;

Launch script(const std::string& text) {
    return {"sh", {"-c", text}};
}

TEST(ChildProcess, ReadsLinesHoweverTheyEnd) {
    ChildProcess child{script(R"(read x; printf 'got %s\r\n\nlast' "$x"; exit 3)")};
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
    ChildProcess child{script("echo out; echo error >&2")};
    std::set<std::pair<std::string, bool>> lines;
    for (ChildProcess::Line line; (line = child.read_line(in(60s))).status == Status::Done;) {
        lines.emplace(line.text, line.on_standard_error);
    }
    EXPECT_EQ(lines, (decltype(lines){{"out", false}, {"error", true}}));
}

TEST(ChildProcess, PassesArgumentsWithoutAShell) {
    ChildProcess child{{"echo", {"$HOME; *", "`id`"}}};
    EXPECT_EQ(child.read_line(in(60s)).text, "$HOME; * `id`");
    EXPECT_THAT([] { ChildProcess{{"echo a; echo b"}}; }, test::refuses_with("no such program"));
}

TEST(ChildProcess, RunsInItsDirectoryAndRefusesWhatIsNoProgram) {
    const test::ScratchFolder folder;
    folder.write("engine", "#!/bin/sh\ncat name\n");
    folder.write("name", "found\n");
    const Launch launch{.program = "./engine", .directory = folder / ""};
    EXPECT_THAT([&] { ChildProcess{launch}; }, test::refuses_with("Permission denied"));
    std::filesystem::permissions(folder / "engine", std::filesystem::perms::owner_all);
    EXPECT_EQ(ChildProcess{launch}.read_line(in(60s)).text, "found");
}

TEST(ChildProcess, EveryWaitEnds) {
    std::stop_source stop;
    ChildProcess child{{"sleep", {"600"}}, stop.get_token()};
    EXPECT_EQ(child.read_line(in(10ms)).status, Status::TimedOut);
    EXPECT_EQ(child.write(std::string(1 << 21, 'x'), in(10ms)), Status::TimedOut);
    stop.request_stop();
    EXPECT_EQ(child.read_line(in(600s)).status, Status::Stopped);
    EXPECT_EQ(child.end(in(600s)), "signal 9");
}

TEST(ChildProcess, SurvivesWritingToADeadProgram) {
    ChildProcess child{{"true"}};
    EXPECT_EQ(child.write(std::string(1 << 21, 'x'), in(60s)), Status::Ended);
}

TEST(ChildProcess, RefusesAnEndlessLine) {
    EXPECT_EQ(ChildProcess({"cat", {"/dev/zero"}}).read_line(in(60s)).status, Status::LineTooLong);
}

TEST(ChildProcess, SeesAnExitBehindAGrandchildAndKillsThatToo) {
    std::string grandchild;
    {
        ChildProcess child{script("sleep 600 & echo $!")};
        grandchild = child.read_line(in(60s)).text;
        EXPECT_EQ(child.read_line(in(60s)).status, Status::Ended);
        EXPECT_TRUE(test::is_running(grandchild));
    }
    EXPECT_TRUE(test::eventually([&] { return !test::is_running(grandchild); }));
}

}  // namespace
}  // namespace chuhe::os
