#include "records/pgn/tags.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "engine/notation/characters.h"
#include "records/encoding/escapes.h"
#include "records/line_shape.h"
#include "support/text.h"

namespace chuhe {
namespace {

bool is_quote(char32_t code) {
    return code == '"' || code == '\'' || code == U'“' || code == U'”';
}

/// Takes all of a tag up to its quote, and gives its name.
std::optional<std::string> scan_tag_name(Scanner& scanner) {
    if (!scanner.take(U"[")) {
        return std::nullopt;
    }
    scanner.take_blanks();
    std::string name;
    while (name.size() <= kLongestTagName && is_tag_character(scanner.peek())) {
        append_utf8(name, scanner.take());
    }
    scanner.take_blanks();
    return !name.empty() && name.size() <= kLongestTagName && is_quote(scanner.peek())
               ? std::optional{name}
               : std::nullopt;
}

/// Gives the usual tags one spelling, and Red the tags that chess programs give White.
std::string usual_name(std::string name) {
    static constexpr std::array<std::string_view, 25> kUsual{
        "Game",      "Event",     "Site",      "Date",        "Round",  "Red",       "Black",
        "RedTeam",   "RedElo",    "BlackTeam", "BlackElo",    "Result", "ECCO",      "Opening",
        "Variation", "FEN",       "Format",    "TimeControl", "Title",  "Annotator", "Author",
        "RedTime",   "BlackTime", "SetUp",     "Variant"};
    constexpr std::string_view kWhite = "White";
    if (equals_ignoring_case(std::string_view{name}.substr(0, kWhite.size()), kWhite)) {
        name = "Red" + name.substr(kWhite.size());
    }
    const auto usual = std::ranges::find_if(
        kUsual, [&name](std::string_view known) { return equals_ignoring_case(known, name); });
    return usual == kUsual.end() ? name : std::string{*usual};
}

/// Reads a value up to a quote that a bracket follows, since inner quotes are seldom escaped. Only
/// a plain quote closes a plain quote. Gives the length with the bracket.
std::optional<std::size_t> scan_value(std::string_view text, bool plain, bool escapes,
                                      std::string& value) {
    value.clear();
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view rest = text.substr(at);
        if (escapes && (rest.starts_with("\\\"") || rest.starts_with("\\\\"))) {
            value += rest[1];
            at += 2;
            continue;
        }
        if (plain ? rest[0] == '"' : is_quote(first_folded(rest).code)) {
            Scanner scanner{rest};
            scanner.take();
            scanner.take_blanks();
            if (scanner.take(U"]")) {
                return at + scanner.offset();
            }
        }
        value += text[at++];
    }
    return std::nullopt;
}

/// As much of `text` as a value that holds line breaks can span: not the next tag, nor the moves.
std::string_view reach_of_value(std::string_view text) {
    constexpr int kMostLines = 20;
    std::size_t end = text.find('\n');
    for (int lines = 0; end != std::string_view::npos && lines < kMostLines; ++lines) {
        const std::size_t next_end = text.find('\n', end + 1);
        const std::string_view line = trimmed(text.substr(end + 1, next_end - end - 1));
        if (starts_tag(line) || shape_of_line(line).first_number) {
            break;
        }
        end = next_end;
    }
    return text.substr(0, end);
}

}  // namespace

bool starts_tag(std::string_view text) {
    Scanner scanner{text};
    return scan_tag_name(scanner).has_value();
}

std::size_t find_tag_line(std::string_view text) {
    for (std::size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos;) {
        Scanner scanner{text.substr(++at)};
        scanner.take_blanks();
        if (starts_tag(scanner.rest())) {
            return at;
        }
    }
    return std::string_view::npos;
}

ScannedTag scan_tag(std::string_view text) {
    Scanner scanner{text};
    ScannedTag scanned{.tag = {.name = usual_name(scan_tag_name(scanner).value()), .value = {}}};
    const bool plain = scanner.rest()[0] == '"';
    scanner.take();
    const std::string_view rest = scanner.rest();
    const std::string_view line = rest.substr(0, rest.find('\n'));

    std::string& value = scanned.tag.value;
    std::optional<std::size_t> length = scan_value(line, plain, true, value);
    if (!length) {
        // The value may end in a backslash, as a folder's name does, or in an odd quote.
        length = scan_value(line, false, false, value);
    }
    if (!length) {
        length = scan_value(reach_of_value(rest), plain, true, value);
    }
    if (!length) {
        value = trimmed(line.substr(0, line.find_last_not_of(" \t\"]") + 1));
        scanned.closed = false;
    }
    value = unescaped(value);
    scanned.length = scanner.offset() + length.value_or(line.size());
    return scanned;
}

std::size_t wxf_start_length(std::string_view text) {
    Scanner scanner{text};
    if (!scanner.take(U"start")) {
        return 0;
    }
    scanner.take_blanks();
    return scanner.take(U"{") ? scanner.offset() : 0;
}

}  // namespace chuhe
