// `chuhe perft 3 --against`, as the author of a generator runs it.
#include "tests/tools/perft/planted_bugs.h"

#include "tests/tools/cli/program.h"

namespace chuhe::test {
namespace {

nlohmann::json compare(std::string_view bug, int status) {
    const std::string words = "cmd='" CHUHE_FLAWED_GENERATOR "' args=" + std::string{bug};
    return document_of({"perft", "3", "--against", words}, status);
}

TEST(PlantedBugs, ASoundGeneratorAgreesOnEveryPart) {
    const nlohmann::json document = compare("none", 0);
    EXPECT_EQ(document.at("nodes"), 79666);
    EXPECT_EQ(document.at("covered").size(), 6U);
    for (const nlohmann::json& part : document.at("covered")) {
        EXPECT_GT(part.at("positions"), 10) << part;
    }
}

TEST(PlantedBugs, EachIsFoundAndItsRuleNamed) {
    static_assert(kPlantedBugs.size() >= 25);
    // A sanitized build is slow, and a few of them take it through the same code.
#ifdef NDEBUG
    constexpr std::size_t kStride = 1;
#else
    constexpr std::size_t kStride = 10;
#endif
    for (std::size_t index = 0; index < kPlantedBugs.size(); index += kStride) {
        const auto& [bug, rule] = kPlantedBugs[index];
        SCOPED_TRACE(bug);
        const nlohmann::json difference = compare(bug, 1).at("difference");
        ASSERT_TRUE(difference.is_object());
        EXPECT_TRUE(difference.at("fault").is_null());
        EXPECT_TRUE(holds_text(difference.at("rule").dump(), rule));
    }
}

}  // namespace
}  // namespace chuhe::test
