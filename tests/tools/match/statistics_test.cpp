#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "support/random.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"
#include "tools/match/summary.h"

namespace chuhe::match {
namespace {

struct Vector {
    Pentanomial pairs;
    double elo, error, normalized, normalized_error, superiority;
    const char* test;
    double llr;
};

// The counts are from fastchess's tests and, in the last row, a published OpenBench result.
TEST(Statistics, ReproduceThePublishedVectors) {
    const std::vector<Vector> vectors{
        {{34, 54, 63, 64, 75}, 55.58, 27.65, 57.94, 28.28, 100.00, "elo0=0 elo1=5", 1.30},
        {{332, 433, 498, 333, 334}, -8.64, 10.33, -9.17, 10.96, 5.05, "elo0=0 elo1=5", -1.86},
        {{7895, 8757, 5685, 568, 9999}, -21.04, 2.95, -19.01, 2.65, 0, "elo0=0 elo1=5", -58.13},
        {{365, 16618, 36229, 16974, 390}, 1.00, 0.92, 1.96, 1.81, 98.31, "elo0=0 elo1=2", 2.25},
        {{127, 4883, 10712, 5150, 104},
         1.83,
         1.70,
         3.58,
         3.32,
         98.26,
         "elo0=-1.75 elo1=0.25",
         3.01},
        {{223, 9863, 21279, 10037, 246},
         0.92,
         1.21,
         1.79,
         2.36,
         93.20,
         "elo0=0.5 elo1=2.5 model=logistic",
         -3.07},
        {{871, 26175, 55983, 26678, 821},
         0.63,
         0.75,
         1.22,
         1.45,
         95.06,
         "elo0=0 elo1=2 model=logistic",
         -4.98},
        {{256, 936, 1478, 1004, 276}, 4.75, 5.50, 6.62, 7.66, 95.49, "elo0=-5 elo1=0", 2.98}};
    constexpr double kRounding = 0.0051;
    for (const Vector& vector : vectors) {
        SCOPED_TRACE(vector.pairs[0]);
        const EloEstimate estimate = estimate_elo(vector.pairs);
        EXPECT_NEAR(estimate.elo.value(), vector.elo, kRounding);
        EXPECT_NEAR(estimate.error.value(), vector.error, kRounding);
        EXPECT_NEAR(estimate.normalized.value(), vector.normalized, kRounding);
        EXPECT_NEAR(estimate.normalized_error.value(), vector.normalized_error, kRounding);
        EXPECT_NEAR(100 * estimate.superiority.value(), vector.superiority, kRounding);
        EXPECT_NEAR(Sprt::parse(vector.test).llr(vector.pairs), vector.llr, kRounding);
    }
    EXPECT_NEAR(Sprt{}.llr({0, 0, 0, 0, 5550}), 111.80, 0.03);
    EXPECT_NEAR(Sprt{}.upper_bound(), 2.944, 0.001);
    EXPECT_NEAR(Sprt::parse("alpha=0.05 beta=0.1").lower_bound(), -2.251, 0.001);
}

TEST(Statistics, LeaveOutWhatIsUndefined) {
    const EloEstimate level = estimate_elo({0, 0, 1, 0, 0});
    EXPECT_EQ(level.elo, 0.0);
    EXPECT_FALSE(level.error || level.normalized || level.superiority);
    EXPECT_FALSE(estimate_elo({0, 0, 0, 0, 5550}).elo);
    EXPECT_FALSE(estimate_elo({}).elo);
    const EloEstimate lopsided = estimate_elo({0, 0, 0, 1, 2});
    EXPECT_TRUE(lopsided.elo && lopsided.lowest);
    EXPECT_FALSE(lopsided.highest || lopsided.error);
}

TEST(Sprt, PointsTheRightWayForAnyBoundsThatItAccepts) {
    for (const char* const model : {"normalized", "logistic"}) {
        for (const double elo : {2.0, 50.0, 200.0, 400.0, 1000.0}) {
            Sprt sprt = Sprt::parse(std::string{"model="} + model);
            sprt.elo1 = elo;
            SCOPED_TRACE(sprt.text());
            EXPECT_EQ(sprt.decide({0, 0, 0, 0, 5000}), Sprt::Decision::H1);
            EXPECT_EQ(sprt.decide({5000, 0, 0, 0, 0}), Sprt::Decision::H0);
            EXPECT_EQ(sprt.decide({9000, 40000, 90000, 40000, 9000}), Sprt::Decision::H0);
            EXPECT_EQ(sprt.decide({}), Sprt::Decision::Open);
        }
    }
    EXPECT_THAT([] { std::ignore = Sprt::parse("elo0=-1500 elo1=-500"); },
                test::refuses_with("elo0"));
    for (const char* const bad :
         {"elo0=5 elo1=5", "elo1=nan", "alpha=0", "beta=1", "model=x", "x"}) {
        EXPECT_THROW(std::ignore = Sprt::parse(bad), InputError) << bad;
    }
}

TEST(Sprt, ChangesSignWithThePointOfView) {
    Random random{5};
    for (int round = 0; round < 200; ++round) {
        Scoreline tally;
        for (std::uint64_t& count : tally.pairs) {
            count = random.below(2) * random.below(50);
        }
        const auto bound = static_cast<double>(1 + random.below(300));
        const double llr = Sprt{.elo0 = 0, .elo1 = bound}.llr(tally.pairs);
        const double opposite = Sprt{.elo0 = -bound, .elo1 = 0}.llr(tally.reversed().pairs);
        EXPECT_NEAR(llr, -opposite, 1e-3 * (1 + std::abs(llr)));
    }
}

TEST(Schedule, GivesEachPairingBothColoursAndEachGameOneShard) {
    const Schedule schedule{{"A", "B", "C"}, Format::RoundRobin, 5};
    ASSERT_EQ(schedule.size(), 15U);
    std::map<Pairing, std::set<std::uint64_t>> rounds;
    std::array<std::uint64_t, 4> owned{};
    for (std::uint64_t number = 0; number < schedule.size(); ++number) {
        const Fixture fixture = schedule.fixture(number);
        EXPECT_TRUE(rounds[fixture.seats].insert(fixture.round).second);
        ++owned.at(fixture.encounter % 4);
    }
    ASSERT_EQ(rounds.size(), 6U);
    for (const auto& [seats, played] : rounds) {
        using Rounds = std::set<std::uint64_t>;
        EXPECT_EQ(played, (seats[0] < seats[1] ? Rounds{0, 1, 2} : Rounds{0, 1}));
    }
    for (int shard = 1; shard <= 4; ++shard) {
        EXPECT_EQ(schedule.size({shard, 4}), owned.at(static_cast<std::size_t>(shard - 1)));
    }
    EXPECT_EQ(Schedule({"A", "B", "C"}, Format::Gauntlet, 2).pairings(),
              (std::vector<Pairing>{{0, 1}, {0, 2}}));
    EXPECT_THROW(Schedule({"A", "B", "C"}, Format::Gauntlet, 2, Sprt{}), InputError);
}

TEST(Standings, PairGamesByTheirOpening) {
    const Schedule schedule{{"A", "B"}, Format::RoundRobin, 8};
    Standings standings{schedule};
    EXPECT_EQ(summary_text(standings).find("nan"), std::string::npos);
    // Games 4 and 5 are missing, so 3 and 6 make no pair.
    for (const auto& [number, result] : std::map<std::uint64_t, Result>{{0, Result::RedWins},
                                                                        {1, Result::BlackWins},
                                                                        {2, Result::Draw},
                                                                        {5, Result::RedWins},
                                                                        {6, Result::BlackWins},
                                                                        {7, Result::Draw}}) {
        standings.add({.fixture = schedule.fixture(number), .result = result, .reason = "crash"});
    }
    const Scoreline expected{
        .wins = 2, .draws = 2, .losses = 2, .pairs = {0, 1, 0, 0, 1}, .singles = {1, 1, 0}};
    EXPECT_EQ(standings.first(), expected);
    EXPECT_EQ(standings.scorecard().between(1, 0).pairs, (Pentanomial{1, 0, 0, 1, 0}));
    EXPECT_TRUE(test::holds_text(summary_text(standings), "[0, 1, 0, 0, 1]"));
    EXPECT_TRUE(test::holds_text(summary_text(standings), "Losses of B: crash 2"));
    EXPECT_EQ(standings.forfeits(), 4U);
}

TEST(Standings, CountARepeatedPairOnce) {
    const Schedule schedule{{"A", "B", "C"}, Format::Gauntlet, 6};
    Standings standings{schedule};
    // Only the third round's first pair repeats both games of an earlier one of its own engines.
    const std::array<std::uint64_t, 12> games{1, 2, 1, 2, 1, 3, 2, 1, 1, 2, 1, 3};
    for (std::uint64_t number = 0; number < games.size(); ++number) {
        standings.add({.fixture = schedule.fixture(number), .checksum = games.at(number)});
    }
    EXPECT_EQ(standings.first(), (Scoreline{.draws = 12, .pairs = {0, 0, 5}, .repeated_pairs = 1}));
}

}  // namespace
}  // namespace chuhe::match
