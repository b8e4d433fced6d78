// The public test files, which live beside the checkout and may be absent.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace chuhe::test {

[[nodiscard]] std::filesystem::path shared_path(std::string_view name);

/// The lines of a shared file, each cut at `separator`.
[[nodiscard]] std::vector<std::vector<std::string>> shared_rows(std::string_view name,
                                                                char separator = '\t');

}  // namespace chuhe::test

#define SKIP_WITHOUT_SHARED(name)                                 \
    if (!std::filesystem::exists(chuhe::test::shared_path(name))) \
    GTEST_SKIP() << "../shared/data/" << (name) << " is absent"
