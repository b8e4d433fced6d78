#pragma once

#include <filesystem>

#include "search/tablebase/table_file.h"
#include "tools/tablebase/retrograde.h"

namespace chuhe::tablebase {

/// Checks each entry against those that its moves lead to, and the file's census against the
/// entries. It takes no move back, so it shares no fault with the analysis. Throws InputError for
/// the first thing that is wrong, with its position; or Stopped.
void verify_table(const std::filesystem::path& path, const Crew& crew, const Progress& on_progress);

}  // namespace chuhe::tablebase
