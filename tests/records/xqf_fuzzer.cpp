#include "records/xqf/xqf.h"
#include "tests/records/trees.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace chuhe;
    Reading reading;
    try {
        reading = read_xqf(test::text_of_bytes(data, size), {});
    } catch (const UnknownEncoding&) {
        // Random bytes are seldom text.
        return 0;
    }
    test::require_round_trip(reading, Format::Xqf, Notation::Iccs);
    return 0;
}
