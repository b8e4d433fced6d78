// The words that name another program, its answers, and its times.
#include <gtest/gtest.h>

#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"
#include "tools/perft/rival.h"

namespace chuhe::deep_perft {
namespace {

TEST(PeerProgram, ReadsMatchWords) {
    const PeerProgram peer = PeerProgram::read(
        "name=My script cmd=python3 args=-u gen.py proto=perftree rankbase=1 tc=1+0.1");
    EXPECT_EQ(peer.name, "My script");
    EXPECT_EQ(peer.engine.launch.arguments, (std::vector<std::string>{"-u", "gen.py"}));
    EXPECT_TRUE(peer.is_script);
    EXPECT_EQ(peer.engine.first_rank, 1);
    EXPECT_EQ(peer.unused_keys, std::vector<std::string>{"tc"});
    EXPECT_EQ(PeerProgram::read("./my gen proto=ucci").engine.launch.program, "./my gen");
    EXPECT_THAT([] { return PeerProgram::read("name=Nobody"); }, test::refuses_with("no program"));
    EXPECT_THAT([] { return PeerProgram::read("cmd=a arrgs=b"); }, test::refuses_with("arrgs"));
    EXPECT_THAT([] { return PeerProgram::read("cmd=a proto=b"); }, test::refuses_with("perftree"));
}

TEST(PeerProgram, APathIsNeverWords) {
    const test::ScratchFolder folder;
    folder.write("my build args=2", "");
    for (const std::string& path : {folder / "my build args=2", folder / "not there",
                                    folder / "opt=3", std::string{"opt=3"}}) {
        EXPECT_EQ(PeerProgram::read(path).engine.launch.program, path);
    }
}

PeerAnswer answer_in(const std::vector<std::string>& lines, bool is_script) {
    PeerAnswer answer;
    for (const std::string& line : lines) {
        EXPECT_EQ(answer.read(line, 2, is_script), &line == &lines.back()) << line;
    }
    return answer;
}

TEST(PeerAnswer, ComesInThreeForms) {
    using Lines = std::vector<PeerAnswer::Line>;
    const PeerAnswer engine =
        answer_in({"info string 3 tables", "12", "b1d2: 6", "", "Nodes searched: 6"}, false);
    const PeerAnswer script = answer_in({"b1d2 6", "", "6"}, true);
    const PeerAnswer table = answer_in(
        {"Hb2xd3 1 1", " 1 1 0.00 9.50nps", "Kd1-e1 0 0", "Hb2xd3 6 6", " 2 6 0.00 infnps"}, false);
    EXPECT_EQ(engine.lines, (Lines{{"b1d2", 6}}));
    EXPECT_EQ(script.lines, engine.lines);
    EXPECT_EQ(table.lines, (Lines{{"b2-d3", 6}}));
    for (const PeerAnswer& answer : {engine, script, table}) {
        EXPECT_EQ(answer.nodes, 6U);
    }
    EXPECT_EQ(table.shallower_nodes, 1U);
}

TEST(PeerAnswer, KeepsALineThatCannotBeRead) {
    for (const std::string line : {"a0a1 - 1", "a0a1: 1 node", "1. a0a1 1", "a0a1: 1,024"}) {
        const PeerAnswer answer = answer_in({"Counting", line, "Done", "Nodes: 1"}, false);
        EXPECT_TRUE(answer.lines.empty()) << line;
        EXPECT_EQ(answer.unread, line);
    }
}

TEST(NetTime, LeavesOutTheStartUp) {
    const auto net = [](std::initializer_list<std::pair<double, double>> times) {
        std::vector<TimedPair> pairs;
        for (const auto& [full, depth_one] : times) {
            pairs.push_back({Seconds{full}, Seconds{depth_one}});
        }
        return NetTime::of(pairs);
    };
    EXPECT_DOUBLE_EQ(net({{13, 10}, {50, 10}, {14, 11}}).count.count(), 3);
    EXPECT_FALSE(net({{13, 10}}).is_rough());
    EXPECT_GT(net({{9, 10}}).count.count(), 0);
    EXPECT_TRUE(net({{9, 10}}).is_rough());
    EXPECT_TRUE(net({{0.0005, 0.0001}}).is_rough());
}

}  // namespace
}  // namespace chuhe::deep_perft
