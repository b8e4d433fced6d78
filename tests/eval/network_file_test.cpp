#include "eval/network_file.h"

#include <gtest/gtest.h>

#include "eval/built_in_network.h"
#include "eval/evaluator.h"
#include "tests/support/positions.h"
#include "tests/support/refusal.h"

namespace chuhe::test {
namespace {

TEST(NetworkFile, RoundTrips) {
    const std::string bytes = encode_network(built_in_network());
    const auto copy = decode_network(bytes);
    EXPECT_EQ(encode_network(*copy), bytes);
    EXPECT_LT(bytes.size(), 2'000'000U);
    for (const Position& position : random_positions(3, 20)) {
        EXPECT_EQ(evaluate_scalar(position, copy.get()),
                  evaluate_scalar(position, &built_in_network()));
    }
}

TEST(NetworkFile, MayBeNarrowerThanTheProgramsWidest) {
    const auto narrow = std::make_unique<Network>(built_in_network());
    narrow->neurons = 64;
    const std::string bytes = encode_network(*narrow);
    EXPECT_EQ(bytes.size(), 89'776U);

    const auto copy = decode_network(bytes);
    EXPECT_EQ(encode_network(*copy), bytes);
    const Row<Network::kWidth>& bias = copy->hidden.bias;
    for (std::size_t lane = 0; lane < Network::kWidth; ++lane) {
        EXPECT_EQ(bias.lanes[lane],
                  lane % Network::kNeurons < 64 ? narrow->hidden.bias.lanes[lane] : 0);
    }
}

TEST(NetworkFile, IsRefusedWithTheCause) {
    const std::string good = encode_network(built_in_network());
    const auto changed = [&good](std::size_t at) {
        std::string bytes = good;
        ++bytes[at];
        return bytes;
    };
    const auto heavy = std::make_unique<Network>(built_in_network());
    heavy->hidden.rows[5].lanes[0] = Network::kLargestHiddenWeight + 1;

    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "not a Chuhe network"},        {good.substr(0, 10), "cut short"},
        {good.substr(0, 999), "cut short"}, {good + "\n", "too long"},
        {changed(8), "version 2"},          {changed(17), "neurons"},
        {changed(5000), "checksum"},        {encode_network(*heavy), "overflow"},
    };
    for (const auto& [bytes, cause] : cases) {
        EXPECT_THAT([&file = bytes] { return decode_network(file); }, refuses_with(cause));
    }
    EXPECT_THAT([] { return load_network("no-such.nnue"); }, refuses_with("no-such.nnue"));
}

}  // namespace
}  // namespace chuhe::test
