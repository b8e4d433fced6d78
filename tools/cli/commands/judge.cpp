#include "tools/cli/commands/commands.h"

namespace chuhe::cli {

void add_judge_command(Program& /*program*/) {}

}  // namespace chuhe::cli
