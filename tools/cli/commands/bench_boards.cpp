#include "tools/cli/commands/bench_boards.h"

namespace chuhe::cli {

void BoardContestFlags::declare(Command& command) {
    command.flag("--boards", boards_, "Race the bitboards against the mailbox boards");
}

Exit BoardContestFlags::run(bool /*json*/) const {
    throw InputError{"this build has no boards to compare"};
}

}  // namespace chuhe::cli
