#pragma once

#include <filesystem>

namespace chuhe::web {

/// Copies the static page, which the wasm preset makes, into `folder`. Throws InputError if this
/// program came without it, or if the folder holds something else than an earlier copy.
void export_page(const std::filesystem::path& folder);

}  // namespace chuhe::web
