#include "search/tablebase/tablebases.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "bitboard/movegen.h"
#include "support/error.h"
#include "support/random.h"

namespace chuhe::tablebase {

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder) {
    std::error_code error;
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator{folder, error}) {
        if (std::error_code ignored;
            entry.is_regular_file(ignored) && !entry.path().filename().string().starts_with('.')) {
            files.push_back(entry.path());
        }
    }
    if (error) {
        throw InputError{"cannot read the folder " + folder.string() + ": " + error.message()};
    }
    std::ranges::sort(files);
    return files;
}

Dtm result_without_attackers(const Position& position) {
    return has_legal_move(position) ? Dtm{} : Dtm::in_plies(0);
}

Tablebases::Tablebases(std::span<const std::filesystem::path> folders, FaultListener on_fault)
    : on_fault_{std::move(on_fault)} {
    constexpr std::size_t kMostFaultsTold = 20;
    for (const std::filesystem::path& folder : folders) {
        bool has_tables = false;
        std::vector<std::string> left_out;
        for (const std::filesystem::path& path : files_in(folder)) {
            try {
                TableFile file{path};
                const Material material = file.layout().material();
                tables_.try_emplace(material, std::move(file));
                has_tables = true;
            } catch (const InputError& fault) {
                // A folder of another program's files need not fill the screen.
                if (path.extension() == kExtension || left_out.size() < kMostFaultsTold) {
                    left_out.emplace_back(fault.what());
                }
            }
        }
        if (!has_tables) {
            throw InputError{"there is no table that can be used in " + folder.string() +
                             (left_out.empty() ? "" : ": " + left_out.front())};
        }
        for (const std::string& fault : left_out) {
            on_fault_(fault + "; it is left out");
        }
    }
}

Dtm Tablebases::read(const Table& table, std::size_t entry) const {
    const std::size_t block = entry / kBlockSize;
    const std::size_t first_slot = Random{reinterpret_cast<std::uintptr_t>(&table)}.below(kSlots);
    Slot& slot = cache_[(first_slot + block) % kSlots];
    const std::scoped_lock lock{slot.mutex};
    if (slot.table != &table || slot.block != block) {
        slot.table = nullptr;
        slot.entries.resize(kBlockSize);
        table.file.read_block(block, slot.entries);
        slot.table = &table;
        slot.block = block;
    }
    return slot.entries[entry % kBlockSize];
}

std::vector<Material> Tablebases::materials() const {
    std::vector<Material> all;
    all.reserve(tables_.size());
    for (const auto& [material, table] : tables_) {
        all.push_back(material);
    }
    return all;
}

std::optional<Dtm> Tablebases::probe(const Position& position) const {
    const std::optional<Colour> armed = armed_side(position);
    if (!armed) {
        return has_insufficient_material(position)
                   ? std::optional{result_without_attackers(position)}
                   : std::nullopt;
    }
    const auto found = tables_.find(Material::of(position, *armed));
    if (found == tables_.end() || found->second.is_damaged) {
        return std::nullopt;
    }
    const Table& table = found->second;
    try {
        return read(table, table.file.layout().entry_of(position, *armed));
    } catch (const InputError& fault) {
        if (!table.is_damaged.exchange(true)) {
            on_fault_(std::string{fault.what()} + "; it is left out");
        }
        return std::nullopt;
    }
}

std::vector<TableMove> Tablebases::moves(Position position) const {
    std::vector<TableMove> moves;
    for (const Move move : legal_moves(position)) {
        const Change change = position.make(move);
        const std::optional<Dtm> after = probe(position);
        position.unmake(change);
        moves.push_back({move, after ? std::optional{after->for_last_mover()} : std::nullopt});
    }
    std::ranges::stable_sort(moves, std::greater{}, [](const TableMove& move) {
        return (move.result ? move.result->score() : -Score::infinite()).points();
    });
    return moves;
}

std::vector<Move> Tablebases::line(Position position) const {
    std::vector<Move> line;
    for (Dtm left = probe(position).value_or(Dtm{}); left.plies() > 0;
         left = Dtm::in_plies(left.plies() - 1)) {
        const std::vector<TableMove> choices = moves(position);
        if (choices.empty() || choices[0].result != left) {
            break;
        }
        line.push_back(choices[0].move);
        position.make(line.back());
    }
    return line;
}

}  // namespace chuhe::tablebase
