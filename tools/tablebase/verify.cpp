#include "tools/tablebase/verify.h"

#include <fmt/format.h>

#include <mutex>

#include "bitboard/fen.h"
#include "support/refuse.h"
#include "tools/tablebase/rows.h"
#include "tools/tablebase/whole_table.h"

namespace chuhe::tablebase {
namespace {

std::string text_of(Dtm result) {
    return result.is_draw() ? "a draw"
                            : fmt::format("a {} in {} plies", result.name(), result.plies());
}

Dtm result_by_moves(Position& position, const WholeTable& table, const SmallerTables& smaller) {
    Dtm best = Dtm::in_plies(0);
    for (const Move move : legal_moves(position)) {
        Dtm result;
        if (position.at(move.to())) {
            result = smaller.result_of_capture(position, move);
        } else {
            const Change change = position.make(move);
            result = table.result_of(position).for_last_mover();
            position.unmake(change);
        }
        best = result.score() > best.score() ? result : best;
    }
    return best;
}

}  // namespace

void verify_table(const std::filesystem::path& path, const Crew& crew,
                  const Progress& on_progress) {
    const TableFile file{path};
    const Layout& layout = file.layout();
    const WholeTable table{file, crew};
    const SmallerTables smaller = naming_errors(path.string() + " cannot be checked", [&] {
        return SmallerTables{layout.material(), path.parent_path(), crew};
    });

    Censuses total{};
    std::mutex mutex;
    crew.for_each(layout.rows(), rows_in_batch(layout), [&](std::size_t number) {
        const Row row{layout, number};
        const std::uint64_t weight = weight_of(layout, row);
        Censuses part{};
        for_each_position(layout, row, [&](Position& position, std::size_t /*camp*/) {
            const Dtm stored = table.result_of(position);
            if (const Dtm found = result_by_moves(position, table, smaller); found != stored) {
                refuse("{} is wrong: it has {} for {}, whose moves give {}", path.string(),
                       text_of(stored), to_fen(position), text_of(found));
            }
            add_to_census(part, position.side_to_move(), stored, weight);
        });
        if (number % rows_in_batch(layout) == 0) {
            on_progress(static_cast<double>(number) / static_cast<double>(layout.rows()));
        }
        const std::scoped_lock lock{mutex};
        join(total, part);
    });
    if (total != file.censuses()) {
        refuse("{} is wrong: its counts are not those of its entries", path.string());
    }
}

}  // namespace chuhe::tablebase
