// Tables that are held whole in memory, as generating and verifying need them.
#pragma once

#include <filesystem>
#include <memory_resource>
#include <vector>

#include "search/tablebase/table_file.h"
#include "search/tablebase/tablebases.h"
#include "support/crew.h"
#include "support/refuse.h"

namespace chuhe::tablebase {

class WholeTable {
public:
    /// Throws InputError if a block is damaged.
    WholeTable(const TableFile& file, const Crew& crew)
        : layout_{file.layout()}, entries_(layout_.size()) {
        crew.for_each(blocks_in(layout_), 16, [&](std::size_t block) {
            file.read_block(block, std::span{entries_}.subspan(block * kBlockSize));
        });
    }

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
    SmallerTables(const Material& material, const std::filesystem::path& folder, const Crew& crew) {
        const std::vector<Material> sets = material.after_captures();
        tables_.reserve(sets.size());
        for (const Material& smaller : sets) {
            tables_.emplace_back(TableFile{folder / file_name_of(smaller)}, crew);
            for (const Colour side : kColours) {
                for (const PieceType type : kPieceTypes) {
                    if (smaller.count({side, type}) < material.count({side, type})) {
                        by_victim_[Piece{side, type}.index()] = &tables_.back();
                    }
                }
            }
        }
    }

    /// For the side that makes the capture. `position` is as it was afterwards.
    [[nodiscard]] Dtm result_of_capture(Position& position, Move capture) const {
        const Change change = position.make(capture);
        const WholeTable* const table = by_victim_[change.captured.index()];
        const Dtm after = table ? table->result_of(position) : result_without_attackers(position);
        position.unmake(change);
        if (after.plies() == Dtm::kMostPlies) {
            refuse("a mate is longer than a table can hold");
        }
        return after.for_last_mover();
    }

private:
    std::vector<WholeTable> tables_;
    /// By the victim's index. Null for the last attacker.
    std::array<const WholeTable*, Piece::kIndices> by_victim_{};
};

}  // namespace chuhe::tablebase
