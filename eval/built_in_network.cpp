#include "eval/built_in_network.h"

#include "eval/network_file.h"

namespace chuhe {

const Network& built_in_network() {
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): the compiler counts the bytes
    static constexpr unsigned char kFile[] = {
#include "network_bytes.inc"
    };
    static const std::unique_ptr<const Network> network =
        decode_network({reinterpret_cast<const char*>(kFile), sizeof kFile});
    return *network;
}

}  // namespace chuhe
