#include "search/tablebase/table_file.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <new>
#include <system_error>
#include <utility>

#include "support/checksum.h"
#include "support/error.h"

#ifndef CHUHE_WITHOUT_ZSTD
#include <zstd.h>
#endif

namespace chuhe::tablebase {

/// Little-endian, like every processor that Chuhe runs on.
struct TableFile::Head {
    std::array<char, 8> magic{'C', 'H', 'U', 'H', 'E', '-', 'T', 'B'};
    std::uint64_t version = 1;
    std::array<char, 16> name{};
    Censuses censuses{};
    /// Of all that is before it, and of the list of blocks.
    std::uint64_t checksum = 0;
};

namespace {

namespace fs = std::filesystem;
using Head = TableFile::Head;
using Block = TableFile::Block;

#ifdef CHUHE_WITHOUT_ZSTD
std::size_t compress(std::string& /*packed*/, std::span<const Dtm> /*entries*/) {
    throw InputError{CHUHE_WITHOUT_ZSTD};
}

bool decompress(std::span<Dtm> /*entries*/, std::string_view /*packed*/) {
    throw InputError{CHUHE_WITHOUT_ZSTD};
}
#else
std::size_t compress(std::string& packed, std::span<const Dtm> entries) {
    // Higher levels take longer than the analysis does.
    constexpr int kLevel = 9;
    packed.resize(ZSTD_compressBound(entries.size()));
    const std::size_t size =
        ZSTD_compress(packed.data(), packed.size(), entries.data(), entries.size(), kLevel);
    return ZSTD_isError(size) != 0 ? throw std::bad_alloc{} : size;
}

bool decompress(std::span<Dtm> entries, std::string_view packed) {
    const char* const bytes = packed.data();
    return ZSTD_decompress(entries.data(), entries.size(), bytes, packed.size()) == entries.size();
}
#endif

template <class T>
std::string_view bytes_of(std::span<T> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

std::uint64_t checksum_of(const Head& head, const std::vector<Block>& blocks) {
    return checksum(bytes_of(std::span{blocks}),
                    checksum(bytes_of(std::span{&head, 1}).substr(0, offsetof(Head, checksum))));
}

[[noreturn]] void refuse_file(const fs::path& path, const std::string& cause) {
    throw InputError{path.string() + " " + cause};
}

/// False if the file ends first.
template <class T>
bool read_at(const fs::path& path, std::uint64_t offset, std::span<T> items) {
    std::ifstream file{path, std::ios::binary};
    if (!file) {
        refuse_file(path, "cannot be read: " + std::generic_category().message(errno));
    }
    return !file.seekg(static_cast<std::streamoff>(offset))
                .read(reinterpret_cast<char*>(items.data()),
                      static_cast<std::streamsize>(items.size_bytes()))
                .fail();
}

Head read_head(const fs::path& path) {
    Head head{.magic = {}};
    const bool whole = read_at(path, 0, std::span{&head, 1});
    if (head.magic != Head{}.magic) {
        refuse_file(path, "is no table of Chuhe's");
    }
    if (head.version != Head{}.version) {
        refuse_file(path, "has version " + std::to_string(head.version) +
                              " of the format, and this program reads version 1");
    }
    if (!whole) {
        refuse_file(path, "is damaged: it is cut short");
    }
    return head;
}

Material material_in(const fs::path& path, const Head& head) {
    try {
        return Material::parse({head.name.begin(), std::ranges::find(head.name, '\0')});
    } catch (const InputError&) {
        refuse_file(path, "is damaged: it names no set of pieces");
    }
}

}  // namespace

void require_compressor() {
#ifdef CHUHE_WITHOUT_ZSTD
    throw InputError{CHUHE_WITHOUT_ZSTD};
#endif
}

std::string pack_block(std::span<const Dtm> entries) {
    std::string room;
    const std::size_t size = compress(room, entries);
    return room.substr(0, size);
}

std::string table_bytes(const Material& material, const Censuses& censuses,
                        const std::vector<std::string>& packed_blocks) {
    std::vector<Block> blocks;
    std::uint64_t end = sizeof(Head) + (packed_blocks.size() * sizeof(Block));
    for (const std::string& packed : packed_blocks) {
        end += packed.size();
        blocks.push_back({end, checksum(packed)});
    }
    Head head{.censuses = censuses};
    material.name().copy(head.name.data(), head.name.size());
    head.checksum = checksum_of(head, blocks);

    std::string bytes{bytes_of(std::span{&head, 1})};
    bytes.reserve(end);
    bytes += bytes_of(std::span{blocks});
    for (const std::string& packed : packed_blocks) {
        bytes += packed;
    }
    return bytes;
}

bool is_own_file(const fs::path& path) {
    // What a short file lacks stays as it should be.
    Head head;
    read_at(path, 0, std::span{&head, 1});
    return head.magic == Head{}.magic && head.version == Head{}.version;
}

TableFile::TableFile(const fs::path& path) : TableFile{path, read_head(path)} {}

TableFile::TableFile(fs::path path, const Head& head)
    : path_{std::move(path)}, layout_{material_in(path_, head)}, censuses_{head.censuses} {
    std::error_code error;
    const std::uint64_t size = fs::file_size(path_, error);
    if (error || size < sizeof(Head) + (blocks_in(layout_) * sizeof(Block))) {
        refuse_file(path_, "is damaged: it is cut short");
    }
    blocks_.resize(blocks_in(layout_));
    if (!read_at(path_, sizeof(Head), std::span{blocks_}) ||
        checksum_of(head, blocks_) != head.checksum ||
        !std::ranges::is_sorted(blocks_, {}, &Block::end) || blocks_[0].end < start_of(0)) {
        refuse_file(path_, "is damaged: the checksum of its head is wrong");
    }
    if (size != bytes()) {
        refuse_file(path_, "is damaged: it has " + std::to_string(size) +
                               " bytes, and should have " + std::to_string(bytes()));
    }
    if (path_.filename() != file_name_of(layout_.material())) {
        refuse_file(path_, "is misnamed: it holds " + layout_.material().name());
    }
    // In a larger file, damage is found by the probe that meets it.
    constexpr std::uint64_t kSmallFile = 128 << 10;
    if (std::string whole(size <= kSmallFile ? size : 0, '\0');
        !whole.empty() && read_at(path_, 0, std::span{whole})) {
        for (std::size_t block = 0; block < blocks_.size(); ++block) {
            check(block,
                  std::string_view{whole}.substr(0, blocks_[block].end).substr(start_of(block)));
        }
    }
}

std::uint64_t TableFile::start_of(std::size_t block) const {
    return block > 0 ? blocks_[block - 1].end : sizeof(Head) + (blocks_.size() * sizeof(Block));
}

void TableFile::check(std::size_t block, std::string_view packed) const {
    if (checksum(packed) != blocks_[block].checksum) {
        refuse_file(path_,
                    "is damaged: the checksum of block " + std::to_string(block + 1) + " is wrong");
    }
}

void TableFile::read_block(std::size_t block, std::span<Dtm> entries) const {
    std::string packed(blocks_[block].end - start_of(block), '\0');
    read_at(path_, start_of(block), std::span{packed});
    check(block, packed);
    const std::size_t size = std::min(kBlockSize, layout_.size() - (block * kBlockSize));
    if (!decompress(entries.first(size), packed)) {
        refuse_file(path_, "is damaged: block " + std::to_string(block + 1) + " does not unpack");
    }
}

}  // namespace chuhe::tablebase
