// Texts joined by tabs into one line, for the files of a work folder.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace chuhe::jobs {

/// Tabs, line ends and backslashes in the fields are escaped, so any bytes come back as they were.
[[nodiscard]] std::string join_fields(const std::vector<std::string>& fields);
[[nodiscard]] std::vector<std::string> split_fields(std::string_view line);

}  // namespace chuhe::jobs
