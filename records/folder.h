// What the name of a file says that it holds, and which of the files in a folder hold games.
#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <string_view>
#include <system_error>
#include <vector>

namespace chuhe {

struct Reading;

/// In any letter case.
[[nodiscard]] bool has_extension(const std::filesystem::path& path,
                                 std::initializer_list<std::string_view> extensions);

[[nodiscard]] bool is_named_as_games(const std::filesystem::path& path);
/// Whether it is named as a picture, a program or the like, or as the backup of a rewritten file.
[[nodiscard]] bool is_named_as_no_games(const std::filesystem::path& path);

/// Whether the first reading of a file that was found in a folder shows it to be no file of games.
[[nodiscard]] bool is_other_file(const std::filesystem::path& path, const Reading& reading);

/// The regular files at any depth, by name. Hidden files and folders are passed over, and so are
/// those that are `unwanted`. After an error, it gives those that it had found.
[[nodiscard]] std::vector<std::filesystem::path> files_under(
    const std::filesystem::path& folder, std::error_code& error,
    const std::function<bool(const std::filesystem::path&)>& unwanted = {});

/// Throws InputError if a file that is to hold what `extension` stands for is named as another kind
/// of file. A name that says nothing, such as one in .txt, fits anything.
void require_fitting_name(const std::filesystem::path& path, std::string_view extension,
                          std::string_view other_remedy = "");

}  // namespace chuhe
