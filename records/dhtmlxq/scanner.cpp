#include "records/dhtmlxq/scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "engine/notation/characters.h"
#include "records/dhtmlxq/dhtmlxq.h"
#include "support/text.h"

namespace chuhe {
namespace {

/// The pages of dpxq.com leave the moves out of their block, and give them to this variable.
constexpr std::string_view kMovesVariable = "DhtmlXQ_movelist";

/// The name is in lower case, without "DhtmlXQ_".
struct NamedField {
    std::string name;
    std::string value;
};

struct DhtmlXqMarker {
    bool closes = false;
    /// Empty for the wrapper around a block.
    std::string field;
    std::size_t length = 0;
};

/// `text` starts with a bracket.
std::optional<DhtmlXqMarker> scan_marker(std::string_view text) {
    Scanner scanner{text.substr(0, 200)};
    scanner.take();
    DhtmlXqMarker marker{.closes = scanner.take(U"/"), .field = {}};
    const bool is_marker = scanner.take(U"dhtmlxq");
    const bool is_field = scanner.take(U"_");
    while (is_ascii_letter(scanner.peek()) || is_ascii_digit(scanner.peek()) ||
           scanner.peek() == '_') {
        marker.field += static_cast<char>(ascii_lower(scanner.take()));
    }
    if (!is_marker || !scanner.take(U"]")) {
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

/// Appends the fields in a list of moves. It has bare digits, or whole fields, or segments such as
/// "[0_2_1]7242[/0_2_1]", which is the field move_0_2_1. Returns its fault, if it has one.
std::string add_segments(std::string_view list, std::vector<NamedField>& fields) {
    if (list.find('[') == std::string_view::npos) {
        fields.push_back({"movelist", std::string{list}});
        return "";
    }
    while (!(list = trimmed(list)).empty()) {
        const bool is_markup = list[0] == '<';
        const std::size_t end = list.find(is_markup ? '>' : ']');
        if (end == std::string_view::npos || (!is_markup && list[0] != '[')) {
            return "expected moves such as [0_1_0]7747[/0_1_0], not " + in_quotes(list);
        }
        const std::optional<DhtmlXqMarker> marker = is_markup ? std::nullopt : scan_marker(list);
        std::string name = marker ? marker->field : "move_" + std::string{list.substr(1, end - 1)};
        const bool opens_field = !is_markup && list[1] != '/' && !name.empty();
        list.remove_prefix(end + 1);
        if (opens_field) {
            // Only a text can hold a bracket of its own.
            const std::string_view value =
                list.substr(0, list.find(name.starts_with("move") ? "[" : "[/"));
            list.remove_prefix(value.size());
            fields.push_back({std::move(name), std::string{value}});
        }
    }
    return "";
}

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

/// Takes `sign` and the white space before it, if they come next.
bool take_script_sign(std::string_view& script, char sign) {
    const std::size_t at = script.find_first_not_of(" \t\n");
    if (at == std::string_view::npos || script[at] != sign) {
        return false;
    }
    script.remove_prefix(at + 1);
    return true;
}

/// Appends the rest of a string to `text`. False if its closing quote is missing.
bool take_script_string(std::string_view& script, char quote, std::string& text) {
    for (bool is_escaped = false; !script.empty();) {
        const char byte = script.front();
        script.remove_prefix(1);
        if (std::exchange(is_escaped, false)) {
            text += byte == 'n' || byte == 'r' || byte == 't' ? ' ' : byte;
        } else if (byte == quote) {
            return true;
        } else if (byte == '\\') {
            is_escaped = true;
        } else {
            text += byte;
        }
    }
    return false;
}

/// The variable counts only where it is given a string, which may be several joined by "+".
BlockPart peek_variable(TextStream& text) {
    const std::string_view script = text.peek(kLongestText);
    std::string_view rest = script.substr(kMovesVariable.size());
    std::string moves;
    for (bool more = take_script_sign(rest, '='); more; more = take_script_sign(rest, '+')) {
        const bool is_single = take_script_sign(rest, '\'');
        if (!is_single && !take_script_sign(rest, '"')) {
            return {};
        }
        if (!take_script_string(rest, is_single ? '\'' : '"', moves)) {
            return {.length = script.size(),
                    .error = "the moves in the script are cut short, or longer than 1 MB"};
        }
    }
    BlockPart part{.length = script.size() - rest.size()};
    part.error = moves.empty() ? "" : add_segments(moves, part.fields);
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
