#include <gtest/gtest.h>

#include "tests/support/process_watch.h"
#include "tests/tools/match/mock_matches.h"
#include "tools/match/tuner.h"

namespace chuhe::test {
namespace {

class Tuning : public testing::Test {
protected:
    Tuning() { folder_.write("book", two_ply_book(1000)); }

    [[nodiscard]] Arguments tune(const std::string& games) const {
        return Arguments{"tune", "--depth", "1", "--maxmoves", "3", "--games", games} +
               Arguments{"--openings", "order=random file=" + folder_ / "book"} +
               mock_engine("args='best.A=20 best.B=-35 best.C=110'");
    }

    const ScratchFolder folder_;
    const Arguments parameters_{"--param", "name=A start=60 min=0 max=200 step=10",
                                "--param", "name=B start=0 min=-100 max=100 step=10",
                                "--param", "name=C step=15"};
};

TEST_F(Tuning, FindsAKnownOptimum) {
    const nlohmann::json found = document_of(
        tune("2000") + parameters_ + Arguments{"--chart", folder_ / "course.svg"})["parameters"];
    EXPECT_NEAR(found["A"].get<int>(), 20, 8);
    EXPECT_NEAR(found["B"].get<int>(), -35, 8);
    EXPECT_NEAR(found["C"].get<int>(), 110, 12);
    EXPECT_TRUE(holds_text(folder_.read("course.svg"), "C: 50 to " + found["C"].dump()));
}

TEST_F(Tuning, KilledAndResumedEqualsUnbroken) {
    folder_.write("params",
                  "\xEF\xBB\xBF# As OpenBench has them\r\nA, int, 60, 0, 200, 10, 0.05\r\n\r\n"
                  "B, float, 0, -100, 100, 10.5, 0.05");
    const Arguments line = tune("300") + Arguments{"--params", folder_ / "params", "--pairs", "3"};
    const Arguments kept = line + Arguments{"--out", folder_ / "out", "--resume"};
    for (const Signal signal : {Signal::Kill, Signal::Terminate, Signal::Kill}) {
        const auto games = [this] {
            return std::ranges::count(folder_.read("out/journal.tsv"), '\n');
        };
        const auto before = games();
        os::ChildProcess process{{CHUHE_PROGRAM, kept + Arguments{"--concurrency", "5"}}};
        ASSERT_TRUE(eventually([&] { return games() == 300 || games() > before + 10; }));
        send(signal, process.id());
        std::ignore = finish(process);
    }
    const nlohmann::json unbroken = document_of(line);
    EXPECT_EQ(document_of(kept), unbroken);
    EXPECT_TRUE(unbroken["parameters"]["B"].is_number_float());
    EXPECT_LT(unbroken["parameters"]["B"], 0);
    EXPECT_TRUE(refuses(kept + Arguments{"--param", "name=C"}, "other settings"));
}

TEST_F(Tuning, RefusesWhatCouldOnlyWasteTheRun) {
    const auto with = [this](const std::string& words) {
        return tune("2") + Arguments{"--param", words};
    };
    EXPECT_TRUE(refuses(tune("2"), "--param"));
    EXPECT_TRUE(refuses(with("name=D start=1 min=0 max=9"), "'D': the engine lists no such"));
    EXPECT_TRUE(refuses(with("name=A max=900"), "takes only -500 to 500"));
    EXPECT_TRUE(refuses(with("name=A start=5 min=10"), "start between them"));
    EXPECT_TRUE(refuses(with("name=A step=0"), "step: expected a number"));
    EXPECT_TRUE(refuses(with("name=A") + Arguments{"--param", "name=a"}, "twice"));
    EXPECT_TRUE(refuses(with("name=A") + Arguments{"--shard", "1/2"}, "shared out"));
    folder_.write("params", "A, int, 60, 0, 200, 10, 0.05\nB, int, 0, -9, 9\n");
    EXPECT_TRUE(
        refuses(tune("2") + Arguments{"--params", folder_ / "params"}, "params:2: expected"));
}

TEST(Tuner, FollowsOpenBenchsSchedule) {
    const match::Schedule schedule{{"Plus", "Minus"}, match::Format::Tuning, 16'000};
    match::Tuner tuner{
        {{.name = "X", .is_whole = false, .start = 100, .max = 200, .step = 10, .rate = 0.002}},
        {.pairs = 8000, .pairs_per_iteration = 8},
        1};
    const auto options = tuner.options_for(schedule.fixture(0), {});
    const double offset = std::stod(options[0].at("X")) - 100;
    // Of 1,000 iterations: c = 10 * 1000^0.101, and a = 0.002 * 10^2 * (1100 / 101)^0.602.
    EXPECT_NEAR(std::abs(offset), 20.0909, 1e-3);
    EXPECT_NEAR(std::stod(options[1].at("X")), 100 - offset, 1e-3);
    EXPECT_EQ(tuner.options_for(schedule.fixture(1), {})[1], options[0]);

    tuner.add({.fixture = schedule.fixture(0), .result = Result::RedWins});
    tuner.add({.fixture = schedule.fixture(1), .result = Result::BlackWins});
    EXPECT_NEAR(tuner.values()[0], 100 + (2 * 0.84207 / offset), 1e-4);
}

}  // namespace
}  // namespace chuhe::test
