#pragma once

#include <cstdint>

namespace chuhe::os {

enum class Stream : std::uint8_t { Input, Output, Error };

[[nodiscard]] bool is_terminal(Stream stream);

/// Whether the stream is a terminal, and the locale says that it shows UTF-8.
[[nodiscard]] bool shows_utf8(Stream stream);

/// Whether the stream is a terminal that shows colour, and NO_COLOR is not set.
[[nodiscard]] bool shows_colour(Stream stream);

/// Keeps the system from changing the line ends in the stream, as Windows does.
void make_binary(Stream stream);

}  // namespace chuhe::os
