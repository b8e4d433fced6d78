#pragma once

#include <nlohmann/json.hpp>

namespace chuhe::cli {

/// Keeps keys in the order in which they were added.
using Json = nlohmann::ordered_json;

/// Writes one document and a newline to standard output. Invalid UTF-8 becomes U+FFFD.
void print_json(const Json& document);

}  // namespace chuhe::cli
