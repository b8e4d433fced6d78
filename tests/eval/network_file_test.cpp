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

TEST(NetworkFile, IsOfVersion1WhereThatHoldsIt) {
    const Network narrow = random_network({64, false});
    const std::string bytes = encode_network(narrow);
    EXPECT_EQ(bytes.size(), 89'776U);
    EXPECT_EQ(bytes[8], 1);
    for (std::size_t lane = 0; lane < Network::kBlockNeurons; ++lane) {
        EXPECT_EQ(narrow.blocks[0].bias.lanes[lane], lane < 64 ? 100 : 0);
    }
    EXPECT_EQ(encode_network(Network{{129, false}})[8], 2);
    EXPECT_EQ(encode_network(Network{{64, true}})[8], 2);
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

    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "not a Chuhe network"},        {good.substr(0, 10), "cut short"},
        {good.substr(0, 999), "cut short"}, {good + "\n", "too long"},
        {changed(8), "version 3"},          {changed(12), "inputs"},
        {changed(5000), "checksum"},        {encode_network(heavy), "overflow"},
    };
    for (const auto& [bytes, cause] : cases) {
        EXPECT_THAT([&file = bytes] { return decode_network(file); }, refuses_with(cause));
    }
    EXPECT_THAT([] { return load_network("no-such.nnue"); }, refuses_with("no-such.nnue"));
}

}  // namespace
}  // namespace chuhe::test
