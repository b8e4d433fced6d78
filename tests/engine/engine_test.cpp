#include "engine/engine.h"

#include <gtest/gtest.h>

#include <future>
#include <thread>

#include "eval/built_in_network.h"
#include "eval/network_file.h"
#include "search/control.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"

namespace chuhe::test {
namespace {

TEST(Engine, RefusesABadOptionByName) {
    Engine engine;
    EXPECT_THAT([&] { engine.set_option("Hush", "1"); }, refuses_with("Hush"));
    EXPECT_THAT([&] { engine.set_option("Threads", "0"); }, refuses_with("from 1 to 1024"));
    EXPECT_THAT([&] { engine.set_option("Eval", "magic"); }, refuses_with("psqt, nnue"));
    EXPECT_THAT([&] { engine.search(Game{}, {.depth = 241}); }, refuses_with("1 to 240"));
    EXPECT_TRUE(engine.search(Game{}, {.depth = 2}).best_move());
}

TEST(Engine, HasEveryOptionAtItsStatedDefault) {
    Engine untouched;
    Engine reset;
    for (const OptionSpec& option : engine_options()) {
        reset.set_option(option.name, option.default_value);
    }
    EXPECT_EQ(reset.search(Game{}, {.depth = 7}).nodes,
              untouched.search(Game{}, {.depth = 7}).nodes);
}

TEST(Option, ReadsTheValuesOfItsKind) {
    const OptionSpec check{.name = "Book", .kind = OptionSpec::Kind::Check};
    EXPECT_EQ(check.read("True").number, 1);
    EXPECT_THAT([&] { return check.read("2"); }, refuses_with("true or false"));
    EXPECT_EQ(find_option("EvalFile")->read("<empty>").text, "");
}

TEST(Engine, KeepsItsNetworkWhenAFileIsRefused) {
    const auto other = std::make_unique<Network>(built_in_network());
    for (std::int32_t& bias : other->output_biases) {
        bias += 20'000;
    }
    const ScratchFolder folder;
    folder.write("other.nnue", encode_network(*other));
    folder.write("cut.nnue", encode_network(*other).substr(0, 5000));

    Engine engine;
    const Score built_in = engine.evaluate(Position::start());
    EXPECT_TRUE(engine.evaluation_name().starts_with("nnue "));
    EXPECT_THAT([&] { engine.set_option("EvalFile", folder / "cut.nnue"); },
                refuses_with("cut short"));
    EXPECT_EQ(engine.evaluate(Position::start()), built_in);
    engine.set_option("EvalFile", folder / "other.nnue");
    EXPECT_GT(engine.evaluate(Position::start()), built_in + 200);
    engine.set_option("Eval", "psqt");
    engine.set_option("EvalFile", "");
    EXPECT_EQ(engine.evaluation_name(), "psqt");
    engine.set_option("Eval", "nnue");
    EXPECT_EQ(engine.evaluate(Position::start()), built_in);
}

TEST(Engine, NeverMissesAStop) {
    Engine engine;
    for (int round = 0; round < 20; ++round) {
        Move answer{};
        std::jthread{[&](const std::stop_token& stop) {
            answer = engine.search(Game{}, {.infinite = true}, {}, stop).best_move();
        }}.request_stop();
        EXPECT_TRUE(is_legal(Position::start(), answer));
    }
}

TEST(Engine, IsPolledOnTheCallingThreadAlone) {
    Engine engine;
    engine.set_option("Threads", "3");
    SearchControl control;
    control.reset(false);
    int polls = 0;
    control.poll_with([&polls, caller = std::this_thread::get_id()] {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        return ++polls >= 30;
    });
    EXPECT_TRUE(engine.search_under(control, Game{}, {}, {}).best_move());
    EXPECT_GE(polls, 30);
}

TEST(Engine, SharesNothingWithAnother) {
    const auto count = [] { return Engine{}.search(Game{}, {.depth = 8}).nodes; };
    const std::uint64_t alone = count();
    auto beside = std::async(std::launch::async, count);
    EXPECT_EQ(count(), alone);
    EXPECT_EQ(beside.get(), alone);
}

}  // namespace
}  // namespace chuhe::test
