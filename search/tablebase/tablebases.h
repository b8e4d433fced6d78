#pragma once

#include <atomic>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "search/tablebase/table_file.h"

namespace chuhe::tablebase {

struct TableMove {
    Move move{};
    /// For the mover, counted from before the move. Nothing if the table is missing.
    std::optional<Dtm> result{};
};

/// The tables in some folders. Any number of threads may probe them at once.
///
/// A table knows a position alone. Whether the move limit or a repetition would end the game first
/// is for the caller to see: see EndgameOracle.
class Tablebases {
public:
    /// Hears of each file that is left out, now or when a probe finds it damaged. It is called on
    /// that probe's thread.
    using FaultListener = std::function<void(const std::string&)>;

    /// Reads only the heads of large files. Throws InputError for a folder that gives no table.
    Tablebases(std::span<const std::filesystem::path> folders, FaultListener on_fault);

    [[nodiscard]] std::vector<Material> materials() const;
    /// Nothing if no table has the position.
    [[nodiscard]] std::optional<Dtm> probe(const Position& position) const;
    /// Every legal move, the best first, and those without a result last.
    [[nodiscard]] std::vector<TableMove> moves(Position position) const;
    /// The shortest mate against the longest defence. It is empty for a draw, and ends early where
    /// a smaller table is missing.
    [[nodiscard]] std::vector<Move> line(Position position) const;

private:
    struct Table {
        explicit Table(TableFile opened) : file{std::move(opened)} {}

        TableFile file;
        mutable std::atomic<bool> is_damaged = false;
    };

    /// A place for one unpacked block. It takes memory only when it is used.
    struct Slot {
        std::mutex mutex;
        const Table* table = nullptr;
        std::size_t block = 0;
        std::vector<Dtm> entries;
    };
    static constexpr std::size_t kSlots = 2048;

    [[nodiscard]] Dtm read(const Table& table, std::size_t entry) const;

    FaultListener on_fault_;
    std::map<Material, Table> tables_;
    mutable std::vector<Slot> cache_{kSlots};
};

using SharedTablebases = std::shared_ptr<const Tablebases>;

/// The files of a folder that are not hidden, by name. Throws InputError if it cannot be listed.
[[nodiscard]] std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder);

/// The result once the last attacker is gone.
[[nodiscard]] Dtm result_without_attackers(const Position& position);

}  // namespace chuhe::tablebase
