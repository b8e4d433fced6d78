#include "tools/cli/json_output.h"

#include <fmt/format.h>

namespace chuhe::cli {

void print_json(const Json& document) {
    fmt::print("{}\n", document.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace chuhe::cli
