#include "tools/cli/json_output.h"

#include <fmt/format.h>

namespace chuhe::cli {

std::string json_text(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void print_json(const Json& document) {
    fmt::print("{}\n", json_text(document));
}

}  // namespace chuhe::cli
