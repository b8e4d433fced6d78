#include "records/ccbridge/ccbridge.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/notation/characters.h"
#include "records/ccbridge/formats.h"
#include "support/error.h"

namespace chuhe {

bool is_ccbridge(std::string_view bytes) {
    using namespace ccbridge;
    constexpr std::array kSignatures{kCbrSignature, kCblSignature, kOlderCblSignature};
    // A text may start with the program's name too, but holds no zero.
    return bytes.starts_with("CCBridge") &&
           (bytes.substr(0, kCbrSignature.size()).find('\0') != std::string_view::npos ||
            std::ranges::any_of(kSignatures, [bytes](std::string_view signature) {
                return signature.starts_with(bytes);
            }));
}

GameSource ccbridge_source(std::istream& input, std::string first_bytes, EncodingChoice encoding) {
    using namespace ccbridge;
    const std::string start = first_bytes.substr(0, kCbrSignature.size());
    ByteStream bytes{input, std::move(first_bytes)};
    if (start.starts_with(kCbrSignature)) {
        return games_of(cbr_records(std::move(bytes)));
    }
    if (start.starts_with(kCblSignature)) {
        return games_of(cbl_records(std::move(bytes)));
    }
    if (start.starts_with(kOlderCblSignature)) {
        return games_of(older_cbl_records(std::move(bytes), encoding));
    }
    throw InputError{start.size() < kCbrSignature.size()
                         ? "the CCBridge file is cut short in its header"
                         : "this kind of CCBridge file is not known; CBR, CBL and CBF are read"};
}

bool is_cbf(std::string_view text) {
    // A byte-order mark, a declaration and comments may come first.
    Scanner start{text};
    start.take_blanks();
    for (text = trimmed(start.rest()); text.starts_with("<?") || text.starts_with("<!");) {
        const std::string_view closer = text.starts_with("<!--") ? "-->" : ">";
        const std::size_t end = text.find(closer);
        if (end == std::string_view::npos) {
            return false;
        }
        text = trimmed(text.substr(end + closer.size()));
    }
    return text.starts_with('<') && text.substr(1).starts_with(ccbridge::kCbfRoot);
}

GameSource cbf_source(TextStream& text) {
    return ccbridge::games_of(ccbridge::cbf_records(text));
}

}  // namespace chuhe
