#include "tests/records/ccbridge/files.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace chuhe;
    std::string bytes = test::text_of_bytes(data, size);
    // The seeds of a current library lack the stretch between its header and its index, which is
    // never read.
    constexpr std::size_t kCblHeaderSize = 64;
    if (bytes.starts_with("CCBridgeLibrary") && size > kCblHeaderSize) {
        bytes.insert(kCblHeaderSize, test::kCblIndexAt - kCblHeaderSize, '\0');
    }
    test::Pipe pipe{bytes};
    for (const Reading& reading :
         size % 2 == 0 ? test::readings_of(bytes) : test::readings_from(pipe)) {
        test::require_round_trip(reading, Format::Pgn, Notation::Iccs);
    }
    return 0;
}
