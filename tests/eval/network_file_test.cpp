#include "eval/network_file.h"

#include <gtest/gtest.h>

#include "eval/built_in_network.h"
#include "eval/evaluator.h"
#include "tests/eval/random_network.h"
#include "tests/support/positions.h"
#include "tests/support/refusal.h"

namespace chuhe::test {
namespace {

TEST(NetworkFile, RoundTrips) {
    const std::string bytes = encode_network(built_in_network());
    const auto copy = decode_network(bytes);
    EXPECT_EQ(encode_network(*copy), bytes);
    EXPECT_LT(bytes.size(), 8'000'000U);
    for (const Position& position : random_positions(3, 20)) {
        EXPECT_EQ(evaluate_scalar(position, copy.get()),
                  evaluate_scalar(position, &built_in_network()));
    }
}

TEST(NetworkFile, KeepsEveryShape) {
    for (unsigned parts = 0; parts < 8; ++parts) {
        const NetworkShape shape{8, (parts & 1) != 0, (parts & 2) != 0, (parts & 4) != 0};
        EXPECT_EQ(decode_network(encode_network(Network{shape}))->shape, shape);
    }
}

TEST(NetworkFile, LeavesTheRestOfABlockIdle) {
    const Network narrow = random_network({64, false});
    for (std::size_t lane = 0; lane < Network::kBlockNeurons; ++lane) {
        EXPECT_EQ(narrow.blocks[0].bias.lanes[lane], lane < 64 ? 100 : 0);
    }
}

TEST(NetworkFile, IsRefusedWithTheCause) {
    const std::string good = encode_network(Network{{8, true}});
    const auto changed = [&good](std::size_t at) {
        std::string bytes = good;
        ++bytes[at];
        return bytes;
    };
    Network heavy{{8, true}};
    heavy.blocks[0].bias.lanes[0] = Network::largest_piece_weight(true) + 1;
    Network heavy_later{{8, true, true, true}};
    heavy_later.later_layers[3].output_weights.lanes[63] = -LaterLayers::kLargestWeight - 1;

    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "not a Chuhe network"},         {good.substr(0, 10), "cut short"},
        {good.substr(0, 999), "cut short"},  {good + "\n", "too long"},
        {changed(8), "version 4"},           {changed(12), "inputs"},
        {changed(24), "1 later layers"},     {changed(5000), "checksum"},
        {encode_network(heavy), "overflow"}, {encode_network(heavy_later), "overflow"},
    };
    for (const auto& [bytes, cause] : cases) {
        EXPECT_THAT([&file = bytes] { return decode_network(file); }, refuses_with(cause));
    }
    EXPECT_THAT([] { return load_network("no-such.nnue"); }, refuses_with("no-such.nnue"));
}

}  // namespace
}  // namespace chuhe::test
