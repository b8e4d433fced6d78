// `chuhe serve`. These tests stand here because a build may lack the server.
#include "tests/tools/cli/program.h"

namespace chuhe::test {
namespace {

TEST(ServeCommand, RefusesAnEngineThatIsAbsent) {
    const ScratchFolder folder;
    EXPECT_TRUE(refuses({"serve", "--engine", folder / "absent"}, "absent"));
}

}  // namespace
}  // namespace chuhe::test
