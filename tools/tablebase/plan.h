#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "search/tablebase/material.h"
#include "support/crew.h"

namespace chuhe::tablebase {

/// The sets named, with all that their captures lead to, each after the ones that it needs. A name
/// is a material, "basic" or "one-attacker". Throws InputError.
[[nodiscard]] std::vector<Material> sets_named(std::span<const std::string> names);

/// What is left to do in a folder.
struct Plan {
    /// It reads the tables that are there already. Throws InputError if one's name is taken by a
    /// file that is not ours to replace.
    Plan(const std::vector<Material>& sets, const std::filesystem::path& folder, const Crew& crew);

    std::vector<Material> missing;
    /// Why some of those have to be made again.
    std::vector<std::string> damage;
    std::uint64_t entries = 0;
    /// In bytes. The disk's is an estimate, on the high side.
    std::uint64_t memory = 0;
    std::uint64_t disk = 0;
};

}  // namespace chuhe::tablebase
