// `chuhe serve`, as a person runs it.
#include "tests/tools/cli/program.h"

namespace chuhe::test {
namespace {

TEST(ServeCommand, RefusesAnEngineThatIsAbsent) {
    const ScratchFolder folder;
    EXPECT_TRUE(refuses({"serve", "--engine", folder / "absent"}, "absent"));
}

TEST(ServeCommand, ExportsAloneAndOverNoOtherFiles) {
    const ScratchFolder folder;
    EXPECT_TRUE(refuses({"serve", "--export", folder / "site", "--hash", "64"}, "no other flag"));
    std::filesystem::create_directories(folder / "site/mine");
    EXPECT_TRUE(refuses({"serve", "--export", folder / "site"}, "holds other files"));
}

}  // namespace
}  // namespace chuhe::test
