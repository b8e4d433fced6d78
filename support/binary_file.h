// What Chuhe's binary files share: the network, the policy, the checkpoint and the tablebase.
//
//     | magic word, 8 bytes | version, 32 bits | the format's own fields, and a checksum |
//
// Numbers are stored as they lie in memory: little-endian, on every processor that Chuhe runs on.
// Faults throw InputError with a cause such as "it is cut short", and the caller names the file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace chuhe {

template <class T, std::size_t Count>
[[nodiscard]] std::string_view bytes_of(std::span<T, Count> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

/// Appends the bytes of each value.
void append_values(std::string& bytes, const auto&... values) {
    (bytes.append(bytes_of(std::span{&values, 1})), ...);
}

struct BinaryFormat {
    std::string_view magic;
    /// For messages, such as "network".
    std::string_view name;
    /// Every version from 1 to this is read.
    std::uint32_t newest_version = 1;

    /// The first bytes of a file.
    [[nodiscard]] std::string head(std::uint32_t version) const;
};

/// Ends a file with the checksum of all its bytes so far.
[[nodiscard]] std::string sealed(std::string bytes);
/// Throws InputError unless `stored` is the checksum of `bytes`.
void require_checksum(std::string_view bytes, std::uint64_t stored);

/// Takes a file's fields from the front. The bytes must outlive it.
class BinaryReader {
public:
    /// Takes the magic word and the version, and refuses those of another format.
    BinaryReader(const BinaryFormat& format, std::string_view bytes);

    [[nodiscard]] std::uint32_t version() const { return version_; }
    [[nodiscard]] std::string_view rest() const { return rest_; }

    template <class T, std::size_t Count>
    void take(std::span<T, Count> items) {
        take_bytes(items.data(), items.size_bytes());
    }
    template <class T>
    [[nodiscard]] T take() {
        T value{};
        take_bytes(&value, sizeof value);
        return value;
    }

    /// For a file made by sealed(): requires just `size` more bytes, and then the right checksum.
    void require_sealed(std::size_t size) const;

private:
    void take_bytes(void* target, std::size_t size);

    std::string_view whole_;
    std::string_view rest_;
    std::uint32_t version_ = 0;
};

/// Up to `most` bytes of a regular file, from `offset` on.
[[nodiscard]] std::string read_bytes(const std::filesystem::path& path, std::uint64_t most,
                                     std::uint64_t offset = 0);

}  // namespace chuhe
