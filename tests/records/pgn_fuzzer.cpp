#include "tests/records/trees.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace chuhe;
    // The seeds are PGN, WXF text and bare moves, in several encodings.
    for (const Reading& reading : test::readings_of(test::text_of_bytes(data, size))) {
        test::require_round_trip(reading, Format::Pgn, kNotations[size % kNotations.size()]);
    }
    return 0;
}
