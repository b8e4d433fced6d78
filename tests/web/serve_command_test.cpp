// `chuhe serve`, as a person runs it.
#include "tests/tools/cli/program.h"

namespace chuhe::test {
namespace {

TEST(ServeCommand, RefusesAnEngineThatIsAbsent) {
    const ScratchFolder folder;
    EXPECT_TRUE(refuses({"serve", "--engine", folder / "absent"}, "absent"));
}

}  // namespace
}  // namespace chuhe::test
