#include "engine/records/dhtmlxq/scanner.h"

#include <fmt/format.h>

#include <utility>

#include "engine/records/dhtmlxq/dhtmlxq.h"
#include "engine/records/loose_text.h"
#include "support/text.h"

namespace chuhe {
namespace {

struct DhtmlXqMarker {
    bool closes = false;
    /// Empty for the wrapper around a block.
    std::string field;
    std::size_t length = 0;
};

/// `text` starts where find_dhtmlxq_marker() pointed.
std::optional<DhtmlXqMarker> scan_marker(std::string_view text) {
    Scanner scanner{text.substr(0, 200)};
    scanner.take();
    DhtmlXqMarker marker{.closes = scanner.take(U"/"), .field = {}};
    scanner.take(U"dhtmlxq");
    const bool is_field = scanner.take(U"_");
    while (is_ascii_letter(scanner.peek()) || is_ascii_digit(scanner.peek()) ||
           scanner.peek() == '_') {
        marker.field += static_cast<char>(ascii_lower(scanner.take()));
    }
    if (!scanner.take(U"]")) {
        return std::nullopt;
    }
    marker.field.resize(is_field ? marker.field.size() : 0);
    marker.length = scanner.offset();
    return marker;
}

/// Moves to the next marker. False at the end of the text.
bool seek_marker(TextStream& text) {
    constexpr std::size_t kOverlap = 64;
    for (;;) {
        const std::string_view ahead = text.peek();
        if (const std::size_t at = find_dhtmlxq_marker(ahead); at != std::string_view::npos) {
            text.skip(at);
            return true;
        }
        if (ahead.size() <= kOverlap) {
            text.skip(ahead.size());
            return false;
        }
        text.skip(ahead.size() - kOverlap);
    }
}

/// A value ends at the next marker of any name, for one writer closes fields with the wrong one.
void read_field(TextStream& text, const std::string& name, DhtmlXqBlock& block) {
    std::string_view ahead = text.peek();
    std::size_t end = find_dhtmlxq_marker(ahead);
    for (std::size_t reach = 1 << 14; end == std::string_view::npos && reach <= kLongestText;
         reach *= 8) {
        ahead = text.peek(reach);
        end = find_dhtmlxq_marker(ahead);
    }
    std::string cause;
    if (end == std::string_view::npos) {
        cause = fmt::format("the field {} is cut short, or is longer than 1 MB", name);
    } else if (block.size += end + name.size() + sizeof(FieldValue);
               block.size > 2 * kLargestGame) {
        cause = "the game is too large";
    } else if (end > 0 || !block.fields.contains(name)) {
        block.fields[name] = {.text = std::string{ahead.substr(0, end)}, .line = text.line()};
    }
    if (block.error.empty() && !cause.empty()) {
        block.error = at_line(text.line(), cause);
    }
}

}  // namespace

std::size_t find_dhtmlxq_marker(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '[' && !text.substr(at).starts_with("［")) {
            continue;
        }
        Scanner scanner{text.substr(at)};
        scanner.take();
        scanner.take(U"/");
        if (scanner.take(U"dhtmlxq")) {
            return at;
        }
    }
    return std::string_view::npos;
}

std::optional<DhtmlXqBlock> next_dhtmlxq_block(TextStream& text) {
    DhtmlXqBlock block;
    bool has_own_fields = false;
    while (!block.closed && seek_marker(text)) {
        const std::optional<DhtmlXqMarker> marker = scan_marker(text.peek());
        const bool opens_block = marker && !marker->closes && marker->field.empty();
        if (opens_block && has_own_fields) {
            break;
        }
        block.line = block.line == 0 ? text.line() : block.line;
        text.skip(marker ? marker->length : 1);
        block.opened |= opens_block;
        if (marker && !marker->closes && !opens_block) {
            read_field(text, marker->field, block);
            has_own_fields = block.opened;
        } else if (marker && marker->closes && marker->field.empty()) {
            block.closed = has_own_fields || block.has_board_or_moves();
        }
    }
    return has_own_fields || block.has_board_or_moves() || !block.error.empty()
               ? std::optional{std::move(block)}
               : std::nullopt;
}

}  // namespace chuhe
