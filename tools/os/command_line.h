#pragma once

#include <span>

namespace chuhe::os {

/// The arguments of main() in UTF-8, which on Windows those that it is given are not.
[[nodiscard]] std::span<const char* const> utf8_arguments(int argc, const char* const* argv);

}  // namespace chuhe::os
