// Texts joined by tabs into one line, for the files of a work folder.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace chuhe::os {

/// Tabs, line ends and backslashes in the fields are escaped, so any bytes come back as they were.
[[nodiscard]] std::string join_fields(const std::vector<std::string>& fields);
[[nodiscard]] std::vector<std::string> split_fields(std::string_view line);

/// FNV-1a, to tell whether bytes have changed. To go on from earlier bytes, pass their checksum.
[[nodiscard]] std::uint64_t checksum(std::string_view bytes,
                                     std::uint64_t sum = 0xCBF29CE484222325);

}  // namespace chuhe::os
