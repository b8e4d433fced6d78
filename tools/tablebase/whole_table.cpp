#include "tools/tablebase/whole_table.h"

#include "search/tablebase/tablebases.h"
#include "support/refuse.h"

namespace chuhe::tablebase {

WholeTable::WholeTable(const TableFile& file, const Crew& crew)
    : layout_{file.layout()}, entries_(layout_.size()) {
    crew.for_each(blocks_in(layout_), 16, [&](std::size_t block) {
        file.read_block(block, std::span{entries_}.subspan(block * kBlockSize));
    });
}

SmallerTables::SmallerTables(const Material& material, const std::filesystem::path& folder,
                             const Crew& crew) {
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

Dtm SmallerTables::result_of_capture(Position& position, Move capture) const {
    const Change change = position.make(capture);
    const WholeTable* const table = by_victim_[change.captured.index()];
    const Dtm after = table ? table->result_of(position) : result_without_attackers(position);
    position.unmake(change);
    if (after.plies() == Dtm::kMostPlies) {
        refuse("a mate is longer than a table can hold");
    }
    return after.for_last_mover();
}

}  // namespace chuhe::tablebase
