#include "records/ccbridge/unpacker.h"

#include "support/error.h"

#ifdef CHUHE_WITHOUT_ZLIB

namespace chuhe::ccbridge {

ByteSource unpacked(ByteStream /*bytes*/) {
    throw InputError{CHUHE_WITHOUT_ZLIB};
}

}  // namespace chuhe::ccbridge

#else

#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>
#include <utility>

namespace chuhe::ccbridge {
namespace {

class Unpacker {
public:
    explicit Unpacker(ByteStream bytes) : bytes_{std::move(bytes)} {
        if (inflateInit(&stream_) != Z_OK) {
            throw std::bad_alloc{};
        }
    }
    Unpacker(const Unpacker&) = delete;
    Unpacker& operator=(const Unpacker&) = delete;
    ~Unpacker() { inflateEnd(&stream_); }

    std::string take(std::size_t size) {
        std::string bytes;
        while (bytes.size() < size && status_ == Z_OK) {
            if (stream_.avail_in == 0) {
                packed_ = bytes_.take(kPiece);
                stream_.next_in = reinterpret_cast<Bytef*>(packed_.data());
                stream_.avail_in = static_cast<uInt>(packed_.size());
            }
            const std::size_t room = std::min(size - bytes.size(), kPiece);
            bytes.resize(bytes.size() + room);
            stream_.next_out = reinterpret_cast<Bytef*>(&bytes[bytes.size() - room]);
            stream_.avail_out = static_cast<uInt>(room);
            status_ = inflate(&stream_, Z_NO_FLUSH);
            bytes.resize(bytes.size() - stream_.avail_out);
        }
        // A fault just past the bytes that were asked for waits for the next call.
        if (bytes.size() == size || status_ == Z_STREAM_END) {
            return bytes;
        }
        if (status_ == Z_BUF_ERROR) {
            throw InputError{"its packed data is cut short"};
        }
        throw InputError{std::string{"its packed data is damaged ("} +
                         (stream_.msg ? stream_.msg : zError(status_)) +
                         "), perhaps in games that were already read"};
    }

private:
    static constexpr std::size_t kPiece = std::size_t{1} << 15;

    ByteStream bytes_;
    std::string packed_;
    z_stream stream_{};
    int status_ = Z_OK;
};

}  // namespace

ByteSource unpacked(ByteStream bytes) {
    return [unpacker = std::make_shared<Unpacker>(std::move(bytes))](std::size_t size) {
        return unpacker->take(size);
    };
}

}  // namespace chuhe::ccbridge

#endif
