#include "records/game_source.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/notation/characters.h"
#include "records/ccbridge/formats.h"
#include "support/refuse.h"
#include "support/text.h"

namespace chuhe {
namespace ccbridge {

Reading titled_reading_of(RawGame record) {
    const auto tag = std::ranges::find(record.tags, "Title", &Tag::name);
    const std::string title = tag == record.tags.end() ? "" : tag->value;
    const Colour side = record.start ? record.start->side_to_move : Colour::Red;
    const bool has_moves = !record.steps.empty();
    Reading reading = reading_of(std::move(record));
    if (has_moves && reading.game && reading.game->start().side_to_move() != side) {
        reading.warnings.emplace_back(
            "the first move is not by the side that the record names; the move is trusted");
    }
    // A title finds a game in a library more surely than its number does.
    if (!reading.is_good() && !title.empty()) {
        reading.error.insert(0, in_quotes(title) + ": ");
    }
    return reading;
}

void set_result(RawGame& record, std::uint32_t code) {
    constexpr std::array kResults{Result::Ongoing, Result::RedWins, Result::BlackWins, Result::Draw,
                                  Result::Ongoing};
    if (code >= kResults.size()) {
        refuse("the record is damaged: its result has the code {}", code);
    }
    record.result = kResults[code];
}

void set_kind(RawGame& record, std::uint32_t code) {
    constexpr std::array<std::string_view, 5> kKinds{"", "played game", "composed game",
                                                     "played ending", "composed ending"};
    record.add_tag("Type", code < kKinds.size() ? std::string{kKinds[code]} : std::to_string(code));
}

void set_move_number(RawGame& record, std::uint32_t number) {
    if (!std::in_range<std::uint16_t>(number)) {
        refuse("the record is damaged: it starts at move {}", number);
    }
    record.counters.move_number = std::max(static_cast<int>(number), 1);
}

}  // namespace ccbridge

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

GameSource ccbridge_source(ByteStream bytes, EncodingChoice encoding) {
    using namespace ccbridge;
    const std::string start = ByteStream{bytes}.take(kCbrSignature.size());
    if (start.starts_with(kCbrSignature)) {
        return single(read_cbr(bytes.take(kLargestGame + 1)));
    }
    if (start.starts_with(kCblSignature)) {
        return cbl_source(std::move(bytes));
    }
    if (start.starts_with(kOlderCblSignature)) {
        return older_cbl_source(std::move(bytes), encoding);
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

}  // namespace chuhe
