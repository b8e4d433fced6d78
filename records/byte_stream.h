// Taking bytes and little-endian numbers from a file, or from a record in memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "records/encoding/text_stream.h"
#include "support/refuse.h"

namespace chuhe {

/// The number in up to four bytes.
[[nodiscard]] inline std::uint32_t number_of(std::string_view bytes) {
    std::uint32_t number = 0;
    for (std::size_t at = bytes.size(); at > 0; --at) {
        number = (number << 8U) | static_cast<unsigned char>(bytes[at - 1]);
    }
    return number;
}

class ByteStream {
public:
    /// `first_bytes` were already taken from `input`.
    ByteStream(std::istream& input, std::string first_bytes)
        : input_{&input}, first_bytes_{std::move(first_bytes)} {
        // The buffer is asked, because a stream that has met its end tells no position.
        const std::streamoff here = input.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        if (here >= std::ssize(first_bytes_)) {
            origin_ = here - std::ssize(first_bytes_);
        }
    }

    /// Fewer than `size` only at the end. It allocates as bytes arrive, since `size` may be false.
    [[nodiscard]] std::string take(std::size_t size) {
        std::string bytes = offset_ < first_bytes_.size() ? first_bytes_.substr(offset_, size) : "";
        while (bytes.size() < size && read_block(*input_, bytes, size - bytes.size())) {
        }
        offset_ += bytes.size();
        return bytes;
    }

    /// A pipe cannot.
    [[nodiscard]] bool can_go_back() const { return origin_.has_value(); }

    /// Past the end, there is nothing to take.
    void move_to(std::uint64_t offset) {
        if (origin_) {
            first_bytes_.clear();
            offset_ = offset;
            input_->clear();
            input_->seekg(*origin_ + static_cast<std::streamoff>(offset));
        }
        while (offset_ < offset &&
               !take(std::min<std::uint64_t>(offset - offset_, kBlock)).empty()) {
        }
    }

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

    std::string_view take(std::size_t size) {
        if (size > bytes_.size() - at_) {
            refuse(
                "the record is cut short, or gives a false length: it has {} bytes, and needs {} "
                "more",
                bytes_.size(), size - (bytes_.size() - at_));
        }
        at_ += size;
        return bytes_.substr(at_ - size, size);
    }

    [[nodiscard]] std::uint32_t number(std::size_t size = 4) { return number_of(take(size)); }
    /// A count of bytes, and then those.
    std::string_view counted() { return take(number()); }
    [[nodiscard]] std::string_view rest() const { return bytes_.substr(at_); }

private:
    std::string_view bytes_;
    std::size_t at_ = 0;
};

}  // namespace chuhe
