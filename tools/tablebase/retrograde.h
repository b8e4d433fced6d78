#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "search/tablebase/material.h"
#include "support/crew.h"

namespace chuhe::tablebase {

/// Hears a rough share of the work that is done, from any thread.
using Progress = std::function<void(double)>;

/// Solves a set by retrograde analysis, and returns its file. The smaller tables are in `folder`.
/// Throws InputError, std::bad_alloc or Stopped.
[[nodiscard]] std::string solve_table(const Material& material, const std::filesystem::path& folder,
                                      const Crew& crew, const Progress& on_progress);

/// The most memory that solve_table() takes.
[[nodiscard]] std::uint64_t bytes_to_solve(const Material& material);

}  // namespace chuhe::tablebase
