#include "tools/boards/entry.h"
#include "tools/boards/layouts.h"
#include "tools/boards/mailbox.h"

namespace chuhe::boards {

std::vector<Contestant> mailbox_entries() {
    constexpr BoardKind kKind = BoardKind::Mailbox;
    return {
        enter<Mailbox<PlainLayout>>("plain", kKind, "9x10 with bounds checks"),
        enter<Mailbox<PaddedLayout>>("padded", kKind, "11x14 with a sentinel border"),
        enter<Mailbox<NibbleLayout>>("0x88", kKind, "16x16, with the bounds read off the index"),
        enter<Mailbox<ArrayLayout>>("arrays", kKind, "a move array for each piece and point"),
        enter<Mailbox<IndexedLayout>>("indexed", kKind, "direction masks over one offset array"),
    };
}

}  // namespace chuhe::boards
