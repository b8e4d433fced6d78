// The words that name another engine on the command line, such as `cmd=./old proto=ucci`.
#pragma once

#include <string>

#include "tools/clients/client.h"

namespace chuhe::clients {

/// Applies one setting to `engine`, or returns false if the key is not about the program. Throws
/// InputError for a bad value.
bool read_program_key(const std::string& key, const std::string& value, EngineProgram& engine);

}  // namespace chuhe::clients
