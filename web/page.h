#pragma once

#include <optional>
#include <string_view>

#include "web/reply.h"

namespace chuhe::web {

/// The file of the page at a path such as "/" or "/main.js". They are all built into the program.
[[nodiscard]] std::optional<Reply> page_file(std::string_view path);

}  // namespace chuhe::web
