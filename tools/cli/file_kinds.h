// What the name of a file says that it holds.
#pragma once

#include <filesystem>
#include <string_view>

#include "records/folder.h"

namespace chuhe::cli {

/// Throws InputError if a file that is to hold what `extension` stands for is named as another kind
/// of file. A name that says nothing, such as one in .txt, fits anything.
void require_fitting_name(const std::filesystem::path& path, std::string_view extension,
                          std::string_view other_remedy = "");

}  // namespace chuhe::cli
