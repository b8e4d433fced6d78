// Taking bytes and little-endian numbers from a file, or from a record in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

namespace chuhe {

/// The number in up to four bytes.
[[nodiscard]] std::uint32_t number_of(std::string_view bytes);

class ByteStream {
public:
    /// `first_bytes` were already taken from `input`.
    ByteStream(std::istream& input, std::string first_bytes);

    /// Fewer than `size` only at the end. It allocates as bytes arrive, since `size` may be false.
    [[nodiscard]] std::string take(std::size_t size);

    /// A pipe cannot.
    [[nodiscard]] bool can_go_back() const { return origin_.has_value(); }
    /// Past the end, there is nothing to take.
    void move_to(std::uint64_t offset);

private:
    std::istream* input_;
    /// Where the file starts in `input_`.
    std::optional<std::streamoff> origin_;
    std::string first_bytes_;
    std::uint64_t offset_ = 0;
};

/// The fields of a record, one after another. Throws InputError for one that passes the end.
class FieldCursor {
public:
    explicit FieldCursor(std::string_view bytes) : bytes_{bytes} {}

    std::string_view take(std::size_t size);
    [[nodiscard]] std::uint32_t number(std::size_t size = 4) { return number_of(take(size)); }
    /// A count of bytes, and then those.
    std::string_view counted() { return take(number()); }
    [[nodiscard]] std::string_view rest() const { return bytes_.substr(at_); }

private:
    std::string_view bytes_;
    std::size_t at_ = 0;
};

}  // namespace chuhe
