// A table on disk, in the format that docs/tablebases.md describes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "search/tablebase/layout.h"
#include "search/tablebase/result.h"

namespace chuhe {
class BinaryReader;
}

namespace chuhe::tablebase {

inline constexpr std::string_view kExtension = ".ctb";
/// The entries that are packed together. A probe unpacks so many, in some tens of microseconds.
inline constexpr std::size_t kBlockSize = 1 << 15;

/// With the armed side to move, and with the other.
using Censuses = std::array<Census, 2>;

[[nodiscard]] inline std::size_t blocks_in(const Layout& layout) {
    return (layout.size() + kBlockSize - 1) / kBlockSize;
}
[[nodiscard]] inline std::string file_name_of(const Material& material) {
    return material.name() + std::string{kExtension};
}

[[nodiscard]] std::string pack_block(std::span<const Dtm> entries);
/// The whole file.
[[nodiscard]] std::string table_bytes(const Material& material, const Censuses& censuses,
                                      const std::vector<std::string>& packed_blocks);

/// Whether the file begins as a table of this version does, however damaged it may be after that.
[[nodiscard]] bool is_own_file(const std::filesystem::path& path);

/// Holds a file's head, and keeps no descriptor open. Any number of threads may read blocks. Every
/// fault throws InputError with the path and the cause.
class TableFile {
public:
    explicit TableFile(const std::filesystem::path& path);

    [[nodiscard]] const Layout& layout() const { return layout_; }
    [[nodiscard]] const Censuses& censuses() const { return censuses_; }
    [[nodiscard]] std::uint64_t bytes() const { return blocks_.back().end; }

    /// `entries` has room for the block, which is short only if it is the last.
    void read_block(std::size_t block, std::span<Dtm> entries) const;

    /// As in the file.
    struct Block {
        std::uint64_t end = 0;
        std::uint64_t checksum = 0;
    };

private:
    TableFile(std::filesystem::path path, BinaryReader head);
    [[nodiscard]] std::uint64_t start_of(std::size_t block) const;

    std::filesystem::path path_;
    Layout layout_;
    Censuses censuses_;
    std::vector<Block> blocks_;
};

}  // namespace chuhe::tablebase
