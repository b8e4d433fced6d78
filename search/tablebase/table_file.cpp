#include "search/tablebase/table_file.h"

#include <zstd.h>

#include <algorithm>
#include <new>
#include <system_error>
#include <tuple>
#include <utility>

#include "support/binary_file.h"
#include "support/checksum.h"
#include "support/error.h"

namespace chuhe::tablebase {
namespace {

namespace fs = std::filesystem;
using Block = TableFile::Block;
using Name = std::array<char, 16>;

constexpr BinaryFormat kTableFormat{"CHUHE-TB", "table"};
/// The head: the magic word, the version and 32 zero bits, the name, the censuses, and a checksum
/// of all those and of the list of blocks, which follows.
constexpr std::size_t kHeadSize = 16 + sizeof(Name) + sizeof(Censuses) + sizeof(std::uint64_t);

bool decompress(std::span<Dtm> entries, std::string_view packed) {
    const char* const bytes = packed.data();
    return ZSTD_decompress(entries.data(), entries.size(), bytes, packed.size()) == entries.size();
}

InputError fault_of(const fs::path& path, const InputError& cause) {
    return InputError{"cannot use the table " + path.string() + ": " + cause.what()};
}

/// Takes the part of the head up to the name.
Material take_material(BinaryReader& head) {
    std::ignore = head.take<std::uint32_t>();
    const auto name = head.take<Name>();
    try {
        return Material::parse({name.begin(), std::ranges::find(name, '\0')});
    } catch (const InputError&) {
        throw InputError{"it is damaged: it names no set of pieces"};
    }
}

}  // namespace

std::string pack_block(std::span<const Dtm> entries) {
    // Higher levels take longer than the analysis does.
    constexpr int kLevel = 9;
    std::string packed(ZSTD_compressBound(entries.size()), '\0');
    const std::size_t size =
        ZSTD_compress(packed.data(), packed.size(), entries.data(), entries.size(), kLevel);
    return ZSTD_isError(size) != 0 ? throw std::bad_alloc{} : packed.substr(0, size);
}

std::string table_bytes(const Material& material, const Censuses& censuses,
                        const std::vector<std::string>& packed_blocks) {
    std::vector<Block> blocks;
    std::uint64_t end = kHeadSize + (packed_blocks.size() * sizeof(Block));
    for (const std::string& packed : packed_blocks) {
        end += packed.size();
        blocks.push_back({end, checksum(packed)});
    }
    Name name{};
    material.name().copy(name.data(), name.size());
    std::string bytes = kTableFormat.head(1);
    append_values(bytes, std::uint32_t{0}, name, censuses);
    append_values(bytes, checksum(bytes_of(std::span{blocks}), checksum(bytes)));
    bytes.reserve(end);
    bytes += bytes_of(std::span{blocks});
    for (const std::string& packed : packed_blocks) {
        bytes += packed;
    }
    return bytes;
}

bool is_own_file(const fs::path& path) try {
    const std::string head = kTableFormat.head(1);
    return head.starts_with(read_bytes(path, head.size()));
} catch (const InputError&) {
    return false;
}

TableFile::TableFile(const fs::path& path) try
    : TableFile{path, BinaryReader{kTableFormat, read_bytes(path, kHeadSize)}} {
} catch (const InputError& cause) {
    throw fault_of(path, cause);
}

TableFile::TableFile(fs::path path, BinaryReader head)
    : path_{std::move(path)}, layout_{take_material(head)}, censuses_{head.take<Censuses>()} {
    const auto stored = head.take<std::uint64_t>();
    blocks_.resize(blocks_in(layout_));
    const std::string list = read_bytes(path_, std::span{blocks_}.size_bytes(), kHeadSize);
    require_checksum(read_bytes(path_, kHeadSize - sizeof stored) + list, stored);
    list.copy(reinterpret_cast<char*>(blocks_.data()), list.size());

    std::error_code ignored;
    const std::uint64_t size = fs::file_size(path_, ignored);
    if (!std::ranges::is_sorted(blocks_, {}, &Block::end) || blocks_[0].end < start_of(0) ||
        size != bytes()) {
        throw InputError{"it is damaged: its " + std::to_string(size) +
                         " bytes do not fit its list of blocks"};
    }
    if (path_.filename() != file_name_of(layout_.material())) {
        throw InputError{"it is misnamed, for it holds " + layout_.material().name()};
    }
    // In a larger file, damage is found by the probe that meets it.
    constexpr std::uint64_t kSmallFile = 128 << 10;
    if (size <= kSmallFile) {
        const std::string whole = read_bytes(path_, size);
        for (std::size_t block = 0; block < blocks_.size() && whole.size() == size; ++block) {
            require_checksum(
                std::string_view{whole}.substr(0, blocks_[block].end).substr(start_of(block)),
                blocks_[block].checksum);
        }
    }
}

std::uint64_t TableFile::start_of(std::size_t block) const {
    return block > 0 ? blocks_[block - 1].end : kHeadSize + (blocks_.size() * sizeof(Block));
}

void TableFile::read_block(std::size_t block, std::span<Dtm> entries) const try {
    const std::string packed =
        read_bytes(path_, blocks_[block].end - start_of(block), start_of(block));
    require_checksum(packed, blocks_[block].checksum);
    const std::size_t size = std::min(kBlockSize, layout_.size() - (block * kBlockSize));
    if (!decompress(entries.first(size), packed)) {
        throw InputError{"it is damaged: a block does not unpack"};
    }
} catch (const InputError& cause) {
    throw fault_of(path_, cause);
}

}  // namespace chuhe::tablebase
