#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace chuhe::cli {

/// Keeps keys in the order in which they were added.
using Json = nlohmann::ordered_json;

/// On one line. Invalid UTF-8 becomes U+FFFD.
[[nodiscard]] std::string json_text(const Json& value);

/// Writes one document and a newline to standard output.
void print_json(const Json& document);

}  // namespace chuhe::cli
