#include "records/ccbridge/byte_stream.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "records/encoding/text_stream.h"
#include "support/error.h"

namespace chuhe::ccbridge {

std::uint32_t number_of(std::string_view bytes) {
    std::uint32_t number = 0;
    for (std::size_t at = bytes.size(); at > 0; --at) {
        number = (number << 8U) | static_cast<unsigned char>(bytes[at - 1]);
    }
    return number;
}

ByteStream::ByteStream(std::istream& input, std::string first_bytes)
    : input_{&input}, window_{std::move(first_bytes)} {
    // The buffer is asked, because a stream that has met its end tells no position.
    const std::streamoff here = input.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    if (std::cmp_greater_equal(here, window_.size())) {
        origin_ = here - static_cast<std::streamoff>(window_.size());
    }
}

std::string ByteStream::take(std::size_t size) {
    std::string bytes;
    while (bytes.size() < size) {
        if (taken_ == window_.size()) {
            window_offset_ += std::exchange(taken_, 0);
            window_.clear();
            if (!read_block(*input_, window_)) {
                break;
            }
        }
        const std::size_t part = std::min(size - bytes.size(), window_.size() - taken_);
        bytes.append(window_, taken_, part);
        taken_ += part;
    }
    return bytes;
}

void ByteStream::move_to(std::uint64_t offset) {
    if (origin_ && (offset < window_offset_ || offset > window_offset_ + window_.size())) {
        window_.clear();
        window_offset_ = offset;
        input_->clear();
        if (!input_->seekg(*origin_ + static_cast<std::streamoff>(offset))) {
            input_->setstate(std::ios::eofbit);
        }
    }
    for (bool more = true; more && offset > window_offset_ + window_.size();) {
        window_offset_ += window_.size();
        window_.clear();
        more = read_block(*input_, window_);
    }
    taken_ = std::min<std::size_t>(offset - window_offset_, window_.size());
}

std::string_view FieldCursor::take(std::size_t size) {
    if (size > bytes_.size() - at_) {
        throw InputError{
            fmt::format("the record is cut short, or gives a false length: it has {} bytes, and "
                        "needs {} more",
                        bytes_.size(), size - (bytes_.size() - at_))};
    }
    at_ += size;
    return bytes_.substr(at_ - size, size);
}

}  // namespace chuhe::ccbridge
