#include "tools/boards/contestant.h"

#include <algorithm>
#include <iterator>

#include "support/refuse.h"
#include "support/text.h"

namespace chuhe::boards {
namespace {

/// Made on first use, since a board may be added before main().
std::vector<Contestant>& all_entries() {
    static std::vector<Contestant> all = [] {
        std::vector<Contestant> entries = bitboard_entries();
        std::ranges::copy(mailbox_entries(), std::back_inserter(entries));
        return entries;
    }();
    return all;
}

}  // namespace

AddedBoard::AddedBoard(const Contestant& board) {
    all_entries().push_back(board);
}

std::span<const Contestant> contestants() {
    return all_entries();
}

const Contestant& contestant_named(std::string_view name) {
    const auto found = std::ranges::find(contestants(), name, &Contestant::name);
    if (found == contestants().end()) {
        refuse("there is no board named {}", in_quotes(name));
    }
    return *found;
}

}  // namespace chuhe::boards
