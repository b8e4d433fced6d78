// Tables that are held whole in memory, as generating and verifying need them.
#pragma once

#include <filesystem>
#include <memory_resource>
#include <vector>

#include "search/tablebase/table_file.h"
#include "support/crew.h"

namespace chuhe::tablebase {

class WholeTable {
public:
    /// Throws InputError if a block is damaged.
    WholeTable(const TableFile& file, const Crew& crew);

    /// Red is the armed side.
    [[nodiscard]] Dtm result_of(const Position& position) const {
        return entries_[layout_.entry_of(position, Colour::Red)];
    }

private:
    Layout layout_;
    std::pmr::vector<Dtm> entries_;
};

/// The tables that a set's captures lead to.
class SmallerTables {
public:
    /// Throws InputError if one is missing from the folder, or damaged.
    SmallerTables(const Material& material, const std::filesystem::path& folder, const Crew& crew);

    /// For the side that makes the capture. `position` is as it was afterwards.
    [[nodiscard]] Dtm result_of_capture(Position& position, Move capture) const;

private:
    std::vector<WholeTable> tables_;
    /// By the victim's index. Null for the last attacker.
    std::array<const WholeTable*, Piece::kIndices> by_victim_{};
};

}  // namespace chuhe::tablebase
