#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "records/ccbridge/byte_stream.h"

namespace chuhe::ccbridge {

/// Gives the next bytes: as many as are asked for, or fewer at the end.
using ByteSource = std::function<std::string(std::size_t size)>;

/// Unpacks the zlib stream in `bytes` as it is asked to. It throws InputError if the stream is
/// damaged or cut short, and at once in a build without zlib.
[[nodiscard]] ByteSource unpacked(ByteStream bytes);

}  // namespace chuhe::ccbridge
