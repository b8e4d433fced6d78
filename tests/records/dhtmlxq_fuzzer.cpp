#include "tests/records/trees.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace chuhe;
    for (const Reading& reading :
         test::readings_of("[DhtmlXQ]" + test::text_of_bytes(data, size))) {
        test::require_round_trip(reading, Format::DhtmlXq, Notation::Iccs);
    }
    return 0;
}
