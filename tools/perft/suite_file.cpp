#include "tools/perft/suite_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "engine/notation/characters.h"
#include "records/loose_text.h"
#include "records/positions/position_list.h"
#include "records/reader.h"
#include "support/refuse.h"
#include "support/text.h"

namespace chuhe::deep_perft {
namespace {

constexpr std::string_view kDigits = "0123456789";

bool starts_with_digit(std::string_view word) {
    return !word.empty() && kDigits.find(word[0]) != std::string_view::npos;
}

/// The words of a text in lower case, cut at punctuation too. A date or a result stays whole.
std::vector<std::string> bare_words(std::string_view text) {
    std::vector<std::string> words(1);
    for (Scanner scanner{text}; !scanner.at_end();) {
        const char32_t code = ascii_lower(scanner.take());
        const bool joins = (code == '-' || code == '/') && starts_with_digit(words.back());
        if (joins || code >= 0x80 || is_ascii_letter(code) || is_ascii_digit(code)) {
            append_utf8(words.back(), code);
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    return words;
}

/// Such as "1920", "2e6" or "44k".
bool is_like_a_number(std::string_view word) {
    return starts_with_digit(word) && std::ranges::all_of(word, [](unsigned char letter) {
               return is_ascii_digit(letter) || is_ascii_letter(letter);
           });
}

/// Whether there is a depth and a number, as in "D2 1920" or "perft(2) = 1920".
bool holds_a_count(std::string_view text) {
    const std::vector<std::string> words = bare_words(text);
    for (std::size_t at = 0; at + 1 < words.size(); ++at) {
        const std::string name = words[at].substr(0, words[at].find_first_of(kDigits));
        const std::size_t count_at = at + (name == words[at] ? 2 : 1);
        if ((name == "d" || name == "depth" || name == "perft") && count_at < words.size() &&
            is_like_a_number(words[at].substr(name.size()) + words[at + 1]) &&
            is_like_a_number(words[count_at])) {
            return true;
        }
    }
    return false;
}

/// EPD's own operations, whose numbers are known to be no counts.
bool is_standard_opcode(std::string_view name) {
    constexpr std::array<std::string_view, 16> kOpcodes{"acd", "acn", "acs",  "am",   "bm", "ce",
                                                        "dm",  "eco", "fmvn", "hmvc", "id", "nic",
                                                        "pm",  "pv",  "rc",   "sm"};
    const bool is_numbered_comment =
        name.size() == 2 && (name[0] == 'c' || name[0] == 'v') && starts_with_digit(name.substr(1));
    return is_numbered_comment || std::ranges::any_of(kOpcodes, [name](std::string_view known) {
               return equals_ignoring_case(known, name);
           });
}

void read_operation(const Operation& operation, boards::PerftCase& subject) {
    const std::string_view name = operation.name;
    const std::string text{trimmed(operation.name + ' ' + operation.value)};
    if ((name[0] == 'D' || name[0] == 'd') && starts_with_digit(name.substr(1))) {
        const std::optional<int> depth = parse_integer<int>(name.substr(1));
        const std::optional<std::uint64_t> count = parse_integer<std::uint64_t>(operation.value);
        if (!depth || !count) {
            refuse(
                "{}: expected a depth and a count in plain digits that fits 64 bits, as in ';D2 "
                "1920', not {}",
                subject.origin, in_quotes(text));
        }
        if (subject.counts.emplace(*depth, *count).first->second != *count) {
            refuse("{}: depth {} has two counts", subject.origin, *depth);
        }
        return;
    }
    const bool is_standard = is_standard_opcode(name);
    if (!is_standard && find_fen(text)) {
        refuse("{}: the line holds a second position", subject.origin);
    }
    if (holds_a_count(text) ||
        (!is_standard && std::ranges::any_of(bare_words(text), is_like_a_number))) {
        refuse(
            "{}: cannot read {} as a count; write a count as ';D2 1920', and a name as ';id "
            "\"Position 3\"'",
            subject.origin, in_quotes(text));
    }
    if (equals_ignoring_case(name, "id")) {
        // The name is written in quotes again.
        subject.name = operation.value;
        std::erase(subject.name, '"');
    }
}

}  // namespace

void visit_suite(const std::filesystem::path& path, const CaseVisitor& visit) {
    const auto refuse_stray_count = [](std::string_view text) {
        if (holds_a_count(text)) {
            refuse("{} has a count, which must follow its position on the same line",
                   in_quotes(trimmed(text)));
        }
    };
    const auto read_case = [&](const ListedPosition& listed) {
        boards::PerftCase subject{.position = listed.game.position(),
                                  .origin = fmt::format("{}:{}", path.string(), listed.line)};
        for (const Operation& operation : listed.operations) {
            read_operation(operation, subject);
        }
        return visit(subject);
    };
    std::ifstream input = open_input(path);
    visit_positions(input, path.string(), read_case, refuse_stray_count);
}

void preview_suite(const std::filesystem::path& path, const CaseVisitor& visit) {
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
        visit_suite(path, visit);
    }
}

std::vector<boards::PerftCase> read_suite(const std::filesystem::path& path) {
    std::vector<boards::PerftCase> suite;
    visit_suite(path, [&suite](const boards::PerftCase& subject) {
        suite.push_back(subject);
        return true;
    });
    return suite;
}

std::string suite_line(const boards::PerftCase& subject) {
    std::string line = to_fen(subject.position);
    for (const auto& [depth, nodes] : subject.counts) {
        line += fmt::format(" ;D{} {}", depth, nodes);
    }
    return line + (subject.name.empty() ? "" : " ;id \"" + subject.name + '"');
}

std::string wrong_count_text(const boards::PerftCase& subject, int depth, std::uint64_t nodes) {
    return fmt::format("{}: depth {} gives {}, but the file says {}: {}", subject.origin, depth,
                       nodes, subject.counts.at(depth), to_fen(subject.position));
}

}  // namespace chuhe::deep_perft
