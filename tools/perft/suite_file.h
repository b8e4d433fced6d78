// A suite is a list of positions, each with any counts after it as `;D1 44 ;D2 1920`, and any name
// as `;id "Position 3"`. Anything else that looks like a count is refused. Every failure throws
// InputError with the file, the line and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "tools/boards/suite.h"

namespace chuhe::deep_perft {

/// Returns false to stop.
using CaseVisitor = std::function<bool(const boards::PerftCase&)>;

/// Holds one line at a time.
void visit_suite(const std::filesystem::path& path, const CaseVisitor& visit);

/// A look ahead, so that a bad line is refused before any work is done. It visits nothing in a
/// pipe, which can be read only once.
void preview_suite(const std::filesystem::path& path, const CaseVisitor& visit);

/// All of it at once, for a race.
[[nodiscard]] std::vector<boards::PerftCase> read_suite(const std::filesystem::path& path);

[[nodiscard]] std::string suite_line(const boards::PerftCase& subject);

/// Says that the known count for `depth` is not `nodes`, which is right.
[[nodiscard]] std::string wrong_count_text(const boards::PerftCase& subject, int depth,
                                           std::uint64_t nodes);

}  // namespace chuhe::deep_perft
