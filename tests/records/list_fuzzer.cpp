#include "records/positions/position_list.h"
#include "support/error.h"
#include "tests/records/trees.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace chuhe;
    std::istringstream input{test::text_of_bytes(data, size)};
    std::vector<ListedPosition> positions;
    try {
        positions = read_positions(input, "list");
    } catch (const InputError&) {
        return 0;
    }
    for (const ListedPosition& listed : positions) {
        test::require_round_trip({.game = GameTree{listed.game}}, Format::Pgn, Notation::Wxf);
    }
    return 0;
}
