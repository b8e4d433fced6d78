#include "tools/match/ratings.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>

#include "support/random.h"
#include "tests/tools/match/mock_matches.h"

namespace chuhe::match {
namespace {

void add_games(Scorecard& card, Pairing engines, int wins, int draws, int losses) {
    for (const auto& [result, games] :
         {std::pair{Result::RedWins, wins}, {Result::Draw, draws}, {Result::BlackWins, losses}}) {
        for (int game = 0; game < games; ++game) {
            card.add({.engines = engines, .result = result});
        }
    }
}

/// Draws are commonest between equals, and leave the expected score as the logistic curve has it.
Result simulated_result(double red_lead, Random& random) {
    const double share = 1 / (1 + std::pow(10, -red_lead / 400));
    const double draws = std::min(share, 1 - share);
    const double roll = static_cast<double>(random.below(1'000'000)) / 1e6;
    if (roll < draws) {
        return Result::Draw;
    }
    return roll < share + (draws / 2) ? Result::RedWins : Result::BlackWins;
}

TEST(Ratings, OfTwoEnginesAreTheirMatchsElo) {
    Scorecard card;
    Random random{1};
    for (std::uint64_t pair = 0; pair < 2000; ++pair) {
        card.add({{0, 1}, simulated_result(250, random), pair});
        card.add_return_game({{1, 0}, simulated_result(50, random), pair});
    }
    const EloEstimate duel = estimate_elo(card.total(0).pairs);
    const std::vector<Rating> ratings = fit_ratings(card, 2);
    EXPECT_NEAR(ratings[0].elo - ratings[1].elo, *duel.elo, 0.1);
    EXPECT_NEAR(2 * *ratings[0].error, *duel.error, 0.1);
}

TEST(Ratings, RangesCoverTheTruthNineteenTimesInTwenty) {
    const std::array truth{-260.0, -110.0, -30.0, 20.0, 140.0, 240.0};
    const std::vector<Pairing> chain{{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}};
    const std::vector<Pairing> web{{0, 1}, {0, 2}, {0, 5}, {1, 3}, {2, 3}, {2, 4}, {3, 5}, {4, 5}};
    Random random{7};
    for (const std::vector<Pairing>& pairings : {chain, web}) {
        constexpr int kTournaments = 200;
        double covered = 0;
        double bias = 0;
        for (int tournament = 0; tournament < kTournaments; ++tournament) {
            Scorecard card;
            for (const auto [first, second] : pairings) {
                const double lead = truth.at(first) - truth.at(second);
                for (int game = 0; game < 60; ++game) {
                    card.add({{first, second}, simulated_result(lead, random)});
                }
            }
            for (const Rating& rating : fit_ratings(card, truth.size())) {
                const double miss = rating.elo - truth.at(rating.engine);
                covered += std::abs(miss) <= *rating.error ? 1 : 0;
                bias += rating.engine == 5 ? miss : 0;
            }
        }
        EXPECT_NEAR(covered / (kTournaments * truth.size()), 0.95, 0.02);
        EXPECT_NEAR(bias / kTournaments, 0, 8);
    }
}

TEST(Ratings, StayFiniteOnCleanSweeps) {
    Scorecard card;
    for (std::size_t engine = 0; engine < 30; ++engine) {
        add_games(card, {engine, engine + 1}, 500, 0, 0);
    }
    const std::vector<Rating> ratings = fit_ratings(card, 31);
    for (std::size_t place = 1; place < ratings.size(); ++place) {
        EXPECT_EQ(ratings[place].engine, place);
        EXPECT_NEAR(ratings[place - 1].elo - ratings[place].elo, 1280, 50);
        EXPECT_TRUE(std::isfinite(*ratings[place].error) && *ratings[place].error > 100);
    }
}

TEST(Ratings, KeepApartGroupsThatNeverMet) {
    Scorecard card;
    add_games(card, {0, 3}, 1, 1, 1);
    add_games(card, {1, 2}, 0, 4, 0);
    add_games(card, {4, 2}, 3, 0, 1);
    std::string order;
    for (const Rating& rating : fit_ratings(card, 6)) {
        order += fmt::format("{}:{}{} ", rating.group, rating.engine, rating.error ? "" : "?");
    }
    EXPECT_EQ(order, "0:4 0:1 0:2 1:0 1:3 2:5? ");
}

TEST(RatingsCommand, JoinsFoldersAndRecords) {
    using namespace test;
    const ScratchFolder folder;
    const Arguments three = short_match("4") + mock_engine("name=C");
    const nlohmann::json match =
        nlohmann::json::parse(output_of(three + Arguments{"--out", folder / "a"}));
    const nlohmann::json alone = document_of({"merge", "--ratings", folder / "a"})["engines"];
    for (const nlohmann::json& engine : match["engines"]) {
        const auto rated =
            std::ranges::find(alone, engine["name"], [](const auto& row) { return row["name"]; });
        EXPECT_NEAR((*rated)["elo"].get<double>(), engine["rating"].get<double>(), 1e-3);
        EXPECT_EQ((*rated)["games"], 8);
    }
    // The same games once more add no knowledge.
    output_of(three + Arguments{"--out", folder / "b"});
    EXPECT_EQ(document_of({"merge", "--ratings", folder / ""})["engines"][0]["elo_error"],
              alone[0]["elo_error"]);

    folder.write("more.pgn",
                 "[White \"C\"]\n[Black \"D\"]\n[Result \"1-0\"]\n\n1-0\n\n"
                 "[Red \"X\"]\n[Black \"Y\"]\n\n1. h2e2 0-1\n\n"
                 "[Red \"X\"]\n[Black \"Z\"]\n\n1. h2e2 *\n");
    const Arguments both{"merge", "--ratings", folder / "a", folder / "more.pgn"};
    const nlohmann::json groups = document_of(both)["groups"];
    EXPECT_EQ(groups.at(0).size(), 4U);
    EXPECT_EQ(groups.at(1).dump(), R"(["Y","X"])");
    const Finished run = run_chuhe(both);
    EXPECT_TRUE(holds_text(run.output, "never met"));
    EXPECT_TRUE(holds_text(run.errors, "two different players: 1"));
    EXPECT_TRUE(refuses(both + Arguments{folder / "./more.pgn"}, "twice"));
}

TEST(RatingsCommand, CountsAGameOnceWhereverItComesFrom) {
    using namespace test;
    const ScratchFolder folder;
    output_of(short_match("6") + Arguments{"--pgn", folder / "a.pgn", "--out", folder / "a"});
    output_of(short_match("6") + Arguments{"--pgn", folder / "b.pgn"});
    const auto ratings = [&folder](const std::string& one, const Arguments& more = {}) {
        return document_of(Arguments{"merge", "--ratings", folder / one} + more);
    };
    EXPECT_EQ(ratings("a.pgn")["engines"][0]["games"], 6);
    EXPECT_EQ(ratings("a.pgn", {folder / "b.pgn"}), ratings("a.pgn"));
    EXPECT_EQ(ratings("b.pgn", {folder / "a"}), ratings("a"));

    const std::string bare = "[Red \"X\"]\n[Black \"Y\"]\n[Result \"1-0\"]\n\n1-0\n\n";
    folder.write("bare.pgn", bare + bare);
    EXPECT_EQ(ratings("bare.pgn")["engines"][0]["games"], 2);
}

TEST(RatingsCommand, KeepsApartEnginesThatShareADefaultName) {
    using namespace test;
    const ScratchFolder folder;
    for (const std::string nodes : {"50", "100"}) {
        output_of(Arguments{"match", "--engine", "nodes=" + nodes, "--maxmoves", "3"} +
                  mock_engine("name=Anchor depth=1") +
                  Arguments{"--out", folder / nodes, "--pgn", folder / (nodes + ".pgn")});
    }
    for (const std::string kind : {"", ".pgn"}) {
        const nlohmann::json list =
            document_of({"merge", "--ratings", folder / ("50" + kind), folder / ("100" + kind)});
        EXPECT_EQ(list["groups"].size(), 1U);
        EXPECT_EQ(list["engines"].size(), 3U);
        EXPECT_TRUE(holds_text(list.dump(), "Chuhe [" + folder / ("100" + kind) + ']'));
    }
}

TEST(RatingsCommand, RatesNoGameWithAnIllegalMove) {
    using namespace test;
    const ScratchFolder folder;
    folder.write("bad.pgn", "[Red \"X\"]\n[Black \"Y\"]\n\n1. h2e2 a9a1 1-0\n");
    EXPECT_TRUE(refuses({"merge", "--ratings", folder / "bad.pgn"}, "a9a1"));
}

}  // namespace
}  // namespace chuhe::match
