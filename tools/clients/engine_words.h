// The words that name another engine on the command line, such as `cmd=./old proto=ucci`.
#pragma once

#include "tools/clients/client.h"
#include "tools/clients/key_values.h"

namespace chuhe::clients {

/// The keys that fill in `engine`, which must outlive them.
[[nodiscard]] Keys program_keys(EngineProgram& engine);

}  // namespace chuhe::clients
