// What the name of a file says that it holds.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <string_view>

namespace chuhe::cli {

/// In any letter case.
[[nodiscard]] bool has_extension(const std::filesystem::path& path,
                                 std::initializer_list<std::string_view> extensions);

/// Throws InputError if a file that is to hold what `extension` stands for is named as another kind
/// of file. A name that says nothing, such as one in .txt, fits anything.
void require_fitting_name(const std::filesystem::path& path, std::string_view extension,
                          std::string_view other_remedy = "");

}  // namespace chuhe::cli
