// The options that every protocol offers: the engine's, and the rules.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/protocol/protocol.h"

namespace chuhe::protocol {

[[nodiscard]] std::vector<OptionSpec> common_options();

/// `name` in lower case and without blanks: UCCI's spelling, and the one in which names are
/// compared.
[[nodiscard]] std::string option_key(std::string_view name);

/// Returns false if there is no such option. Throws InputError for a bad value.
bool set_common_option(Context& context, std::string_view name, std::string_view value);

}  // namespace chuhe::protocol
