#include "records/xqf/xqf.h"
#include "tests/records/trees.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace chuhe;
    test::require_round_trip(read_xqf(test::text_of_bytes(data, size), {}), Format::Xqf,
                             Notation::Iccs);
    return 0;
}
