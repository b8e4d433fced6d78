#include "tools/cli/commands/commands.h"

namespace chuhe::cli {

void add_perft_command(Program& /*program*/) {}

}  // namespace chuhe::cli
