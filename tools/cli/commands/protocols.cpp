#include "tools/cli/commands/commands.h"

namespace chuhe::cli {

void add_protocols(Program& /*program*/) {}

}  // namespace chuhe::cli
