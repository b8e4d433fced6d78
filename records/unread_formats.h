// Files that may well hold games, but in a format that is not read. They deserve to be named.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace chuhe {

/// What a file that starts with `bytes` is, as the cause of a refusal.
[[nodiscard]] std::optional<std::string> unread_format_of_bytes(std::string_view bytes);

/// The same for the formats that have no signature, and so are known only by a file's name.
[[nodiscard]] std::optional<std::string> unread_format_of_name(std::string_view name);

}  // namespace chuhe
