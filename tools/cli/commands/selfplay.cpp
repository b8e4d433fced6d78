#include "tools/cli/commands/commands.h"

namespace chuhe::cli {

void add_selfplay_command(Program& /*program*/) {}

}  // namespace chuhe::cli
