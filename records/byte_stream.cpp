#include "records/byte_stream.h"

#include <algorithm>
#include <utility>

#include "records/encoding/text_stream.h"
#include "support/refuse.h"

namespace chuhe {

std::uint32_t number_of(std::string_view bytes) {
    std::uint32_t number = 0;
    for (std::size_t at = bytes.size(); at > 0; --at) {
        number = (number << 8U) | static_cast<unsigned char>(bytes[at - 1]);
    }
    return number;
}

ByteStream::ByteStream(std::istream& input, std::string first_bytes)
    : input_{&input}, first_bytes_{std::move(first_bytes)} {
    // The buffer is asked, because a stream that has met its end tells no position.
    const std::streamoff here = input.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    if (here >= std::ssize(first_bytes_)) {
        origin_ = here - std::ssize(first_bytes_);
    }
}

std::string ByteStream::take(std::size_t size) {
    std::string bytes = offset_ < first_bytes_.size() ? first_bytes_.substr(offset_, size) : "";
    while (bytes.size() < size && read_block(*input_, bytes, size - bytes.size())) {
    }
    offset_ += bytes.size();
    return bytes;
}

void ByteStream::move_to(std::uint64_t offset) {
    if (origin_) {
        first_bytes_.clear();
        offset_ = offset;
        input_->clear();
        input_->seekg(*origin_ + static_cast<std::streamoff>(offset));
    }
    while (offset_ < offset && !take(std::min<std::uint64_t>(offset - offset_, kBlock)).empty()) {
    }
}

std::string_view FieldCursor::take(std::size_t size) {
    if (size > bytes_.size() - at_) {
        refuse(
            "the record is cut short, or gives a false length: it has {} bytes, and needs {} more",
            bytes_.size(), size - (bytes_.size() - at_));
    }
    at_ += size;
    return bytes_.substr(at_ - size, size);
}

}  // namespace chuhe
