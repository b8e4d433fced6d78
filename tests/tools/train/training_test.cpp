#include <gtest/gtest.h>

#include <map>
#include <set>

#include "bitboard/fen.h"
#include "bitboard/movegen.h"
#include "eval/built_in_network.h"
#include "eval/network_file.h"
#include "support/checksum.h"
#include "support/random.h"
#include "tests/eval/random_network.h"
#include "tests/support/positions.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"
#include "tools/train/calibration.h"
#include "tools/train/fit.h"
#include "tools/train/generate.h"
#include "tools/train/policy_learner.h"
#include "tools/train/starts.h"

namespace chuhe::test {
namespace {

using train::TrainingGame;

void generate_into(const std::string& folder, std::uint64_t games, jobs::Shard shard = {}) {
    train::generate({.out = folder, .games = games, .nodes = 30, .shard = shard, .threads = 2},
                    [](const train::Generated&) {}, {});
}

std::vector<TrainingGame> games_in(const std::vector<std::string>& folders) {
    const train::GameStore store{folders};
    std::vector<TrainingGame> games;
    for (std::size_t batch = 0; batch < store.batches(); ++batch) {
        std::ranges::move(store.read(batch), std::back_inserter(games));
    }
    return games;
}

TEST(TrainingGame, IsReadFromEveryVersion) {
    const TrainingGame game{Result::Draw, {{move_of("h2e2"), -2}, {move_of("h9g7"), std::nullopt}}};
    const std::string moves{"\x16\x19\xFE\xFF\x58\x47\x00\x80", 8};
    const std::string bytes = "\x03\x03" + to_fen(Position::start()) + ";" + moves;
    EXPECT_EQ(game.encode(), bytes);
    for (const std::string& stored : {"\x01\x03" + moves, "\x02\x03" + moves, bytes}) {
        EXPECT_EQ(TrainingGame::decode(stored), game);
        EXPECT_THAT([&] { return TrainingGame::decode(stored.substr(0, 9)); },
                    refuses_with("damaged"));
    }
    EXPECT_THAT([] { return TrainingGame::decode(""); }, refuses_with("damaged"));
    EXPECT_THAT([] { return TrainingGame::decode("\x04\x03"); }, refuses_with("version 4"));
}

TEST(TrainingGame, MayStartAnywhereAndBeWithoutAResult) {
    const TrainingGame game{
        Result::Ongoing, {{move_of("d9d8"), -2}}, position_of("3k5/9/9/9/9/9/9/9/9/R3K4 b")};
    EXPECT_EQ(TrainingGame::decode(game.encode()), game);
}

TEST(Samples, RunFromTheScoreToTheResultWithLambda) {
    const TrainingGame game{Result::BlackWins, {{move_of("h2e2"), 0}, {move_of("h9g7"), 0}}};
    const auto targets = [&](float lambda) {
        std::vector<train::Sample> samples;
        train::Targets{lambda}.append_game(game, samples);
        return std::pair{samples.at(0).target, samples.at(1).target};
    };
    EXPECT_EQ(targets(0), std::pair(0.5F, 0.5F));
    EXPECT_EQ(targets(0.5F), std::pair(0.375F, 0.75F));
    EXPECT_EQ(targets(1), std::pair(0.0F, 1.0F));
}

TEST(Samples, TakeATeachersScoreInPlaceOfTheGames) {
    const auto teacher = std::make_shared<Network>(NetworkShape{128});
    // One logit for whichever side is to move.
    teacher->output_biases.fill(Network::kHiddenOne * Network::kOutputOne);
    const TrainingGame game{
        Result::BlackWins,
        {{move_of("h2e2"), -300}, {move_of("h9g7"), std::nullopt}, {move_of("h0g2"), -300}}};
    std::vector<train::Sample> samples;
    train::Targets{.lambda = 0.5F, .teacher = teacher}.append_game(game, samples);
    ASSERT_EQ(samples.size(), 2U);
    EXPECT_NEAR(samples[0].target, 0.731, 0.001);
    EXPECT_NEAR(samples[1].target, 0.731, 0.001);
}

TEST(Samples, OfAGameCutOffRunToItsLastScore) {
    const TrainingGame game{
        Result::Ongoing,
        {{move_of("h2e2"), 0}, {move_of("h9g7"), 220}, {move_of("h0g2"), std::nullopt}}};
    std::vector<train::Sample> samples;
    train::Targets{1}.append_game(game, samples);
    ASSERT_EQ(samples.size(), 2U);
    EXPECT_NEAR(samples[0].target, 0.25, 0.001);
    EXPECT_NEAR(samples[1].target, 0.75, 0.001);
}

TEST(Generate, CutsGamesOffWithoutChangingTheirMoves) {
    const ScratchFolder folder;
    train::GenerateSettings settings{.out = folder / "whole", .games = 16, .nodes = 50};
    train::generate(settings, [](const train::Generated&) {}, {});
    settings.cut_off = 100;
    EXPECT_THAT([&] { return train::generate(settings, [](const train::Generated&) {}, {}); },
                refuses_with("cut-off"));
    settings.out = folder / "cut";
    train::generate(settings, [](const train::Generated&) {}, {});

    const std::vector<TrainingGame> whole = games_in({folder / "whole"});
    const std::vector<TrainingGame> cut = games_in({folder / "cut"});
    ASSERT_EQ(cut.size(), whole.size());
    EXPECT_GT(std::ranges::count(cut, Result::Ongoing, &TrainingGame::result), 8);
    for (std::size_t game = 0; game < cut.size(); ++game) {
        EXPECT_EQ(std::ranges::mismatch(cut[game].moves, whole[game].moves).in1,
                  cut[game].moves.end());
    }
}

TEST(Generate, SharesOneSearchsScoreAlongItsLine) {
    const ScratchFolder folder;
    const auto percent_shared = [&](std::uint64_t label_every) {
        const std::filesystem::path out = folder / std::to_string(label_every);
        train::generate({.out = out, .games = 16, .nodes = 500, .label_every = label_every},
                        [](const train::Generated&) {}, {});
        std::size_t labels = 0;
        std::size_t shared = 0;
        for (const TrainingGame& game : games_in({out})) {
            labels += game.scored_positions();
            for (std::size_t ply = 1; ply < game.moves.size(); ++ply) {
                const std::optional<int> before = game.moves[ply - 1].score;
                shared += before && game.moves[ply].score == -*before ? 1U : 0U;
            }
        }
        EXPECT_GT(labels, 32U);
        return 100 * shared / labels;
    };
    EXPECT_LT(percent_shared(1), 25U);
    EXPECT_GT(percent_shared(6), 40U);
}

TEST(Generate, AddsBranchesOfOneLabelWithoutChangingTheGames) {
    const ScratchFolder folder;
    train::GenerateSettings settings{.out = folder / "bare", .games = 16, .nodes = 50};
    train::generate(settings, [](const train::Generated&) {}, {});
    settings.out = folder / "branched";
    settings.branches = 3;
    EXPECT_EQ(train::generate(settings, [](const train::Generated&) {}, {}).games, 16U);

    const std::vector<TrainingGame> bare = games_in({folder / "bare"});
    const std::vector<TrainingGame> all = games_in({folder / "branched"});
    ASSERT_EQ(all.size(), 4 * bare.size());
    std::size_t labels = 0;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (index % 4 == 0) {
            EXPECT_EQ(all[index], bare[index / 4]);
        } else {
            EXPECT_LE(all[index].scored_positions(), 1U);
            labels += all[index].scored_positions();
        }
    }
    EXPECT_GT(labels, 40U);
}

TEST(Starts, BranchOffAGameByUpToThreeQuietMoves) {
    const TrainingGame trunk{Result::Draw, {{move_of("h2e2"), 0}, {move_of("h9g7"), 0}}};
    PolicyReader policy{built_in_policy()};
    Random random{1};
    std::set<std::string> points;
    std::set<std::string> ends;
    std::set<std::size_t> lengths;
    for (int count = 0; count < 100; ++count) {
        const Game branch = train::branch_of(trunk, policy, random);
        EXPECT_EQ(branch.position().occupied().count(), 32);
        points.insert(to_fen(branch.start_position()));
        ends.insert(branch.fen());
        lengths.insert(branch.moves().size());
    }
    EXPECT_EQ(points.size(), 2U);
    EXPECT_GT(ends.size(), 60U);
    EXPECT_EQ(lengths, (std::set<std::size_t>{1, 2, 3}));
}

TEST(Starts, FollowTheGivenGamesAndLeaveBothSidesArmed) {
    const ScratchFolder folder;
    folder.write("games.txt", "a0a1 a9a8 i0i1 i9i8\n");
    const train::Starts starts{folder / "games.txt"};
    OpeningMaker maker;
    Random random{1};
    int followed = 0;
    for (int round = 0; round < 20; ++round) {
        const Game opening = starts.opening(maker, random);
        followed += opening.moves()[0] == move_of("a0a1") ? 1 : 0;
        const Position ending = starts.ending(maker, random).position();
        for (const Colour colour : kColours) {
            EXPECT_THAT(major_pieces(ending, colour).count(), testing::AnyOf(1, 2, 3));
        }
    }
    EXPECT_GT(followed, 5);
    EXPECT_LT(followed, 20);
}

TEST(Generate, GivesTheSameGamesKilledOrSharded) {
    const ScratchFolder folder;
    generate_into(folder / "whole", 32);
    const std::vector<TrainingGame> whole = games_in({folder / "whole"});
    ASSERT_EQ(whole.size(), 32U);

    generate_into(folder / "killed", 16);
    folder.write("killed/journal.tsv", folder.read("killed/journal.tsv") + "1\thalf a li");
    generate_into(folder / "killed", 32);
    EXPECT_EQ(games_in({folder / "killed"}), whole);

    generate_into(folder / "first", 32, jobs::Shard::parse("1/2"));
    generate_into(folder / "second", 32, jobs::Shard::parse("2/2"));
    EXPECT_EQ(games_in({folder / "first", folder / "second"}), whole);
}

TEST(Dataset, HoldsOutTheSameGamesWhateverItIsJoinedWith) {
    const ScratchFolder folder;
    generate_into(folder / "old", 32);
    generate_into(folder / "new", 48);
    const auto positions = [](const std::vector<std::string>& folders) {
        return train::Dataset{folders, {}}.training_positions();
    };
    EXPECT_EQ(positions({folder / "new", folder / "old"}),
              positions({folder / "new"}) + positions({folder / "old"}));
}

TEST(SampleStream, SharesReadEveryGameOnceBetweenThem) {
    const ScratchFolder folder;
    const std::vector<std::string> data{folder / "games"};
    generate_into(data[0], 9 * train::kGamesPerBatch);
    const train::Dataset dataset{data, {0.5F}};
    const auto next_of = [](train::SampleStream& stream) {
        train::Sample sample;
        stream.fill({&sample, 1});
        return std::pair{sample.rows, sample.target};
    };
    // A batch is known by its first sample.
    std::map<std::pair<decltype(train::Sample::rows), float>, std::size_t> unread_sizes;
    for (const std::size_t batch : dataset.training_batches()) {
        std::vector<train::Sample> samples;
        dataset.read(batch, 0, samples);
        unread_sizes[{samples[0].rows, samples[0].target}] = samples.size();
    }
    ASSERT_EQ(unread_sizes.size(), 8U);

    Random seeds{7};
    for (const int number : {1, 2}) {
        // A pool of one place keeps the order of arrival.
        train::SampleStream stream{dataset, 1, seeds.next(), {number, 2}};
        for (int batch = 0; batch < 4; ++batch) {
            const auto unread = unread_sizes.extract(next_of(stream));
            ASSERT_FALSE(unread.empty()) << "batch " << batch << " of share " << number;
            for (std::size_t left = unread.mapped() - 1; left > 0; --left) {
                next_of(stream);
            }
        }
    }
}

TEST(Fit, LowersTheLossAndResumesFromItsCheckpoint) {
    const ScratchFolder folder;
    const std::vector<std::string> data{folder / "games"};
    generate_into(data[0], 48);
    const train::Dataset dataset{data, {0.5F}};
    std::vector<double> losses;
    const train::FitObserver observer{
        [](double) {},
        [&](std::size_t, train::EpochLoss loss, double) { losses.push_back(loss.training); }};

    train::FitSettings settings{.out = folder / "net", .epochs = 4, .rate = 50'000, .threads = 2};
    train::fit(dataset, settings, observer, {});
    EXPECT_THAT([&] { train::fit(dataset, settings, observer, {}); }, refuses_with("--resume"));
    settings.resume = true;
    settings.epochs = 24;
    train::fit(dataset, settings, observer, {});

    ASSERT_EQ(losses.size(), 24U);
    EXPECT_LT(losses.back(), 0.9 * losses.front());
    EXPECT_NE(load_network(folder / "net/network.nnue"), nullptr);
    EXPECT_TRUE(holds_text(folder.read("net/loss.svg"), "<svg"));
}

TEST(Fit, RefusesAFolderThatAnotherRunIsUsing) {
    const ScratchFolder folder;
    const std::vector<std::string> data{folder / "games"};
    generate_into(data[0], 32);
    const train::Dataset dataset{data, {}};
    const train::FitSettings settings{
        .out = folder / "net", .resume = true, .has_relations = false, .epochs = 1};
    int refusals = 0;
    const train::FitObserver quiet{[](double) {}, [](std::size_t, train::EpochLoss, double) {}};
    const auto start_another = [&](double) {
        EXPECT_THAT([&] { train::fit(dataset, settings, quiet, {}); }, refuses_with("another run"));
        ++refusals;
    };
    train::fit(dataset, settings, {start_another, quiet.on_epoch}, {});
    EXPECT_GT(refusals, 0);
    EXPECT_NO_THROW(train::fit(dataset, settings, quiet, {}));
}

TEST(PolicyLearner, TeachesTheEngineAMoveOnBothFlanksAndForBothSides) {
    train::PolicyLearner learner;
    train::PolicyLoss first;
    train::PolicyLoss rest;
    const Position position = position_of("3k5/9/9/9/9/9/9/2N6/9/R3K4 w");
    for (int step = 0; step < 50; ++step) {
        learner.learn(position, move_of("a0a6"), 0.05F, step == 0 ? first : rest);
    }
    EXPECT_NEAR(first.cross_entropy, std::log(legal_quiets(position).size()), 1e-5);
    EXPECT_EQ(rest.hits, rest.moves);

    const auto policy = learner.quantise();
    PolicyReader reader{*policy};
    const auto likeliest = [&reader](const Position& seen) {
        reader.read(seen);
        const MoveTraits traits{seen, AttackMap{seen}};
        return std::ranges::max(legal_quiets(seen), {}, [&](Move move) {
            return reader.logits_of(traits, seen.at(move.from()), move.from())(move.to());
        });
    };
    EXPECT_EQ(likeliest(position), move_of("a0a6"));
    EXPECT_EQ(likeliest(Position{position.setup().mirrored()}), move_of("i0i6"));
    EXPECT_EQ(likeliest(Position{position.setup().flipped()}), move_of("a9a3"));
}

TEST(FitPolicy, BeatsAnEvenGuessOnMovesThatItHasNotSeen) {
    const ScratchFolder folder;
    const std::vector<std::string> data{folder / "games"};
    generate_into(data[0], 32);
    const train::GameStore store{data};
    train::PolicyLoss loss;
    const auto keep_loss = [&loss](double, train::PolicyLoss latest) { loss = latest; };
    EXPECT_NE(train::fit_policy(store, 1, keep_loss, {}), nullptr);
    ASSERT_GT(loss.moves, 500U);
    // An even guess is right about once in thirty.
    EXPECT_GT(10 * loss.hits, loss.moves);

    std::stop_source stop;
    stop.request_stop();
    EXPECT_EQ(train::fit_policy(store, 1, keep_loss, stop.get_token()), nullptr);
}

TEST(Checkpoint, OfANarrowerModelKeepsItsWeights) {
    constexpr std::uint32_t kNarrow = 64;
    constexpr std::size_t kRows = Placement::kCount + 10;
    const auto bytes_of = [](const auto& number) {
        return std::string{reinterpret_cast<const char*>(&number), sizeof number};
    };
    std::string body;
    for (std::size_t index = 0; index < 3 * kRows * kNarrow; ++index) {
        body += bytes_of(static_cast<float>(index));
    }
    const ScratchFolder folder;
    folder.write("old.bin", "CHUHEFIT" + bytes_of(std::array<std::uint32_t, 2>{1, kNarrow}) +
                                bytes_of(std::array<std::uint64_t, 3>{7, 0, checksum(body)}) +
                                body);

    const auto checkpoint = train::Checkpoint::load(folder / "old.bin");
    EXPECT_EQ(checkpoint.steps, 7U);
    const auto general_on = [](int file) {
        return train::rows::piece({Colour::Red, PieceType::General}, {file, 0});
    };
    EXPECT_EQ(checkpoint.model.at(general_on(4), 1), kNarrow + 1);
    EXPECT_EQ(checkpoint.model.at(general_on(4) ^ kMirroredView, 1), kNarrow + 1);
    EXPECT_EQ(checkpoint.model.at(general_on(3), kNarrow), 0);
    EXPECT_EQ(checkpoint.model.at(train::rows::kBias, 0), Placement::kCount * kNarrow);
    EXPECT_EQ(checkpoint.momentum.at(general_on(3), 0), kRows * kNarrow);
}

TEST(Checkpoint, DithersANetworkFileOnlyWhenAsked) {
    using enum train::Checkpoint::Weights;
    Network network = random_network({128, false});
    network.blocks[0].bias.lanes[0] = 51;
    const ScratchFolder folder;
    folder.write("start.nnue", encode_network(network));
    const auto bias = [&folder](train::Checkpoint::Weights weights) {
        const auto loaded = train::Checkpoint::from_weights(folder / "start.nnue", weights);
        return loaded.model.at(train::rows::kBias, 0) * Network::kHiddenOne;
    };
    EXPECT_FLOAT_EQ(bias(Exact), 51);
    EXPECT_NE(bias(Dithered), bias(Exact));
    EXPECT_NEAR(bias(Dithered), 51, 0.5);
}

TEST(Calibration, RefusesAGameThatWasCutOff) {
    EXPECT_THAT([] { train::Calibration{}.add({Result::Ongoing, {}}); }, refuses_with("cut off"));
}

TEST(Calibration, RecoversTheModelThatMadeTheResults) {
    const WdlModel truth{.even_win = 180, .spread = 90};
    Random random{1};
    train::Calibration calibration;
    for (int game = 0; game < 20'000; ++game) {
        const int points = 20 * (static_cast<int>(random.below(61)) - 30);
        const Wdl wdl = truth(Score{points});
        const double luck = static_cast<double>(random.below(10'000)) / 10'000;
        const Result decided = luck < wdl.win ? Result::RedWins : Result::BlackWins;
        calibration.add({luck < wdl.win + wdl.loss ? decided : Result::Draw, {{Move{}, points}}});
    }
    EXPECT_NEAR(calibration.best_model().even_win, truth.even_win, 10);
    EXPECT_NEAR(calibration.best_model().spread, truth.spread, 10);
}

}  // namespace
}  // namespace chuhe::test
