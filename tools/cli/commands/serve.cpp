#include "tools/cli/commands/commands.h"

namespace chuhe::cli {

void add_serve_command(Program& /*program*/) {}

}  // namespace chuhe::cli
