// What the name of a file says that it holds.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <string_view>

namespace chuhe::cli {

/// In any letter case.
[[nodiscard]] bool has_extension(const std::filesystem::path& path,
                                 std::initializer_list<std::string_view> extensions);

[[nodiscard]] bool is_named_as_games(const std::filesystem::path& path);
/// Whether it is named as a picture, a program or the like, or as the backup of a rewritten file.
[[nodiscard]] bool is_named_as_no_games(const std::filesystem::path& path);

/// Throws InputError if a file that is to hold what `extension` stands for is named as another kind
/// of file. A name that says nothing, such as one in .txt, fits anything.
void require_fitting_name(const std::filesystem::path& path, std::string_view extension,
                          std::string_view other_remedy = "");

}  // namespace chuhe::cli
