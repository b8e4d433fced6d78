#include "support/binary_file.h"

#include <algorithm>
#include <fstream>
#include <system_error>

#include "support/checksum.h"
#include "support/error.h"

namespace chuhe {

std::string BinaryFormat::head(std::uint32_t version) const {
    std::string bytes{magic};
    append_values(bytes, version);
    return bytes;
}

std::string sealed(std::string bytes) {
    append_values(bytes, checksum(bytes));
    return bytes;
}

void require_checksum(std::string_view bytes, std::uint64_t stored) {
    if (checksum(bytes) != stored) {
        throw InputError{"it is damaged: a checksum is wrong"};
    }
}

BinaryReader::BinaryReader(const BinaryFormat& format, std::string_view bytes) : whole_{bytes} {
    if (!bytes.starts_with(format.magic)) {
        throw InputError{"it is not a Chuhe " + std::string{format.name}};
    }
    rest_ = bytes.substr(format.magic.size());
    take_bytes(&version_, sizeof version_);
    if (version_ < 1 || version_ > format.newest_version) {
        throw InputError{"it has format version " + std::to_string(version_) +
                         ", and this program reads up to version " +
                         std::to_string(format.newest_version)};
    }
}

void BinaryReader::take_bytes(void* target, std::size_t size) {
    if (size > rest_.size()) {
        throw InputError{"it is damaged: it is cut short"};
    }
    rest_.remove_prefix(rest_.copy(static_cast<char*>(target), size));
}

void BinaryReader::require_sealed(std::size_t size) const {
    BinaryReader tail = *this;
    tail.rest_.remove_prefix(std::min(size, rest_.size()));
    const auto stored = tail.take<std::uint64_t>();
    if (!tail.rest_.empty()) {
        throw InputError{"it is damaged: it is too long"};
    }
    require_checksum(whole_.substr(0, whole_.size() - sizeof stored), stored);
}

std::string read_bytes(const std::filesystem::path& path, std::uint64_t most,
                       std::uint64_t offset) {
    // Only a regular file has a size, so no pipe is opened and waited for.
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(path, error);
    std::ifstream file;
    if (!error) {
        file.open(path, std::ios::binary);
    }
    if (!file.is_open()) {
        throw InputError{"it is not a file that can be read" +
                         (error ? ": " + error.message() : "")};
    }
    std::string bytes(std::min(size - std::min(offset, size), most), '\0');
    file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    return bytes;
}

}  // namespace chuhe
