#include "records/dhtmlxq/scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "engine/notation/characters.h"
#include "records/dhtmlxq/dhtmlxq.h"
#include "records/dhtmlxq/script.h"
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

bool names_marker(Scanner bracket) {
    bracket.take();
    bracket.take(U"/");
    return bracket.take(U"dhtmlxq");
}

/// It is asked at every byte of a file.
[[gnu::always_inline]] inline bool starts_marker(std::string_view text) {
    return (text[0] == '[' || text.starts_with("［")) && names_marker(Scanner{text});
}

bool starts_page(std::string_view text) {
    return text[0] == '<' && equals_ignoring_case(text.substr(0, 5), "<html");
}

/// Moves to the next marker, variable of moves, or page. False at the end of the text.
bool seek_part(TextStream& text) {
    constexpr std::size_t kOverlap = 64;
    for (;;) {
        const std::string_view ahead = text.peek();
        for (std::size_t at = 0; at < ahead.size(); ++at) {
            const std::string_view rest = ahead.substr(at);
            if (starts_marker(rest) || starts_page(rest) || rest.starts_with(kMovesVariable)) {
                text.skip(at);
                return true;
            }
        }
        if (ahead.size() <= kOverlap) {
            text.skip(ahead.size());
            return false;
        }
        text.skip(ahead.size() - kOverlap);
    }
}

/// What seek_part() found, before it is known to which block it belongs.
struct BlockPart {
    enum class Kind : std::uint8_t { Fields, Opener, Closer, NewPage };

    Kind kind = Kind::Fields;
    std::size_t length = 1;
    std::vector<NamedField> fields{};
    std::string error{};
};

/// A value ends at the next marker of any name, for one writer closes fields with the wrong one.
BlockPart peek_field(TextStream& text, DhtmlXqMarker marker) {
    std::string_view ahead = text.peek().substr(marker.length);
    std::size_t end = find_dhtmlxq_marker(ahead);
    for (std::size_t reach = 1 << 14; end == std::string_view::npos && reach <= kLongestText;
         reach *= 8) {
        ahead = text.peek(marker.length + reach).substr(marker.length);
        end = find_dhtmlxq_marker(ahead);
    }
    if (end == std::string_view::npos) {
        return {.length = marker.length,
                .error =
                    fmt::format("the field {} is cut short, or is longer than 1 MB", marker.field)};
    }
    BlockPart part{.length = marker.length + end};
    if (marker.field == "movelist") {
        part.error = add_segments(ahead.substr(0, end), part.fields);
    } else {
        part.fields.push_back({std::move(marker.field), std::string{ahead.substr(0, end)}});
    }
    return part;
}

BlockPart peek_variable(TextStream& text) {
    const std::optional<ScriptString> value = assigned_string(text.peek(kLongestText));
    if (!value) {
        return {};
    }
    BlockPart part{.length = value->length};
    part.error = value->is_closed ? add_segments(value->text, part.fields)
                                  : "the moves in the script are cut short, or longer than 1 MB";
    return part;
}

BlockPart peek_part(TextStream& text) {
    const std::string_view ahead = text.peek();
    if (starts_page(ahead)) {
        return {.kind = BlockPart::Kind::NewPage};
    }
    if (ahead.starts_with(kMovesVariable)) {
        return peek_variable(text);
    }
    std::optional<DhtmlXqMarker> marker = scan_marker(ahead);
    if (!marker) {
        return {.length = first_character(ahead).length};
    }
    if (marker->field.empty()) {
        return {.kind = marker->closes ? BlockPart::Kind::Closer : BlockPart::Kind::Opener,
                .length = marker->length};
    }
    return marker->closes ? BlockPart{.length = marker->length}
                          : peek_field(text, std::move(*marker));
}

std::string_view usual_name(std::string_view field) {
    return field == "move_0_1_0" ? "movelist" : field;
}

bool differs_from_block(const NamedField& field, const DhtmlXqBlock& block) {
    const std::string_view known = trimmed(block.text(usual_name(field.name)));
    return !known.empty() && !trimmed(field.value).empty() && known != trimmed(field.value);
}

/// Whether a part below a closed block gives moves or comments that the block lacks or repeats.
bool completes_block(const BlockPart& part, const DhtmlXqBlock& block) {
    return part.kind != BlockPart::Kind::Opener && part.kind != BlockPart::Kind::NewPage &&
           (part.error.empty() || trimmed(block.text("movelist")).empty()) &&
           std::ranges::all_of(part.fields, [&block](const NamedField& field) {
               return (field.name.starts_with("move") || field.name.starts_with("comment")) &&
                      !differs_from_block(field, block);
           });
}

void add_to_block(BlockPart& part, std::size_t line, DhtmlXqBlock& block) {
    for (NamedField& field : part.fields) {
        block.size += field.name.size() + field.value.size() + sizeof(FieldValue);
        if (block.size > 2 * kLargestGame) {
            part.error = "the game is too large";
            break;
        }
        const std::string name{usual_name(field.name)};
        if ((name.starts_with("move") || name == "binit" || name == "fen") &&
            differs_from_block(field, block)) {
            part.error = fmt::format("the field {} is given twice, with two values", name);
        }
        if (!trimmed(field.value).empty() || block.text(name).empty()) {
            block.fields[name] = {.text = std::move(field.value), .line = line};
        }
    }
    if (block.error.empty() && !part.error.empty()) {
        block.error = at_line(line, part.error);
    }
}

}  // namespace

std::size_t find_dhtmlxq_marker(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (starts_marker(text.substr(at))) {
            return at;
        }
    }
    return std::string_view::npos;
}

std::optional<DhtmlXqBlock> next_dhtmlxq_block(TextStream& text) {
    DhtmlXqBlock block;
    bool has_own_fields = false;
    while (seek_part(text)) {
        BlockPart part = peek_part(text);
        const bool opens_block = part.kind == BlockPart::Kind::Opener;
        if (block.closed ? !completes_block(part, block) : opens_block && has_own_fields) {
            break;
        }
        const bool has_fields = !part.fields.empty() || !part.error.empty();
        if (block.line == 0 && (opens_block || has_fields)) {
            block.line = text.line();
        }
        add_to_block(part, text.line(), block);
        text.skip(part.length);
        block.opened |= opens_block;
        has_own_fields |= block.opened && has_fields;
        block.closed |=
            part.kind == BlockPart::Kind::Closer && (has_own_fields || block.has_board_or_moves());
    }
    return has_own_fields || block.has_board_or_moves() || !block.error.empty()
               ? std::optional{std::move(block)}
               : std::nullopt;
}

}  // namespace chuhe
