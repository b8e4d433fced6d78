#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/encoding/escapes.h"
#include "engine/records/dhtmlxq/dhtmlxq.h"
#include "engine/records/dhtmlxq/scanner.h"
#include "engine/records/loose_text.h"
#include "engine/records/piece_table.h"
#include "support/error.h"
#include "support/text.h"

namespace chuhe {
namespace {

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    std::string result;
    std::size_t done = 0;
    for (std::size_t at = 0; (at = text.find(from, done)) != std::string::npos;
         done = at + from.size()) {
        result.append(text, done, at - done).append(to);
    }
    text = std::move(result.append(text, done));
}

/// The numbers of a name such as "move_0_5_1", if it is `prefix` and nothing but numbers.
std::vector<std::size_t> numbers_in(std::string_view name, std::string_view prefix) {
    std::vector<std::size_t> numbers;
    if (name.starts_with(prefix)) {
        for (std::size_t at = prefix.size(); at <= name.size();) {
            const std::size_t end = std::min(name.find('_', at), name.size());
            const auto number = parse_integer<std::size_t>(name.substr(at, end - at));
            if (!number) {
                return {};
            }
            numbers.push_back(*number);
            at = end + 1;
        }
    }
    return numbers;
}

/// The points of a field; "99" is none. Pages break long fields with blanks and markup.
std::vector<std::optional<Square>> points_in(std::string_view name, const FieldValue& value,
                                             std::size_t group) {
    std::vector<int> digits;
    bool in_markup = false;
    for (Scanner scanner{value.text}; !scanner.at_end();) {
        const char32_t code = scanner.take();
        if (in_markup || code == '<') {
            in_markup = code != '>';
        } else if (is_ascii_digit(code)) {
            digits.push_back(static_cast<int>(code - '0'));
        } else if (code > ' ') {
            throw InputError{at_line(value.line, fmt::format("the field {} must be digits, not {}",
                                                             name, in_quotes(value.text)))};
        }
    }
    if (digits.size() % group != 0) {
        throw InputError{at_line(
            value.line, fmt::format("the field {} has {} digits, which is not a multiple of {}",
                                    name, digits.size(), group))};
    }
    std::vector<std::optional<Square>> points;
    for (std::size_t at = 0; at < digits.size(); at += 2) {
        points.push_back(digits[at] < kFiles
                             ? std::optional{Square{digits[at], kRanks - 1 - digits[at + 1]}}
                             : std::nullopt);
    }
    return points;
}

class DhtmlXqBuilder {
public:
    DhtmlXqBuilder(const DhtmlXqBlock& block, bool in_page) : block_{block}, in_page_{in_page} {}

    Reading build() && {
        reading_.error = block_.error;
        try {
            sort_fields();
            read_start();
            read_tags();
            attach_comment(0, GameTree::kRoot);
            add_line(main_, GameTree::kRoot, reading_.game->start(), 0);
            check_leftovers();
        } catch (const InputError& error) {
            reading_.error = reading_.is_good() ? error.what() : reading_.error;
        }
        return std::move(reading_);
    }

private:
    /// A line's number and a ply, counted from the start of the game.
    using Place = std::pair<std::size_t, std::size_t>;

    struct MoveLine {
        std::size_t number = 0;
        std::size_t text_line = 0;
        std::vector<Move> moves{};
    };

    [[nodiscard]] std::string plain_text(std::string_view field) const {
        std::string text{field};
        replace_all(text, "||", "\n");
        if (in_page_) {
            constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kEntities{{
                {"&lt;", "<"},
                {"&gt;", ">"},
                {"&quot;", "\""},
                {"&nbsp;", " "},
                {"&amp;", "&#38;"},
            }};
            for (const auto& [entity, meaning] : kEntities) {
                replace_all(text, entity, meaning);
            }
        }
        return unescaped(text);
    }

    static MoveLine line_of(std::size_t number, std::string_view name, const FieldValue& value) {
        MoveLine line{.number = number, .text_line = value.line};
        const std::vector<std::optional<Square>> points = points_in(name, value, 4);
        for (std::size_t at = 0; at < points.size(); at += 2) {
            if (!points[at] || !points[at + 1]) {
                throw InputError{at_line(
                    value.line,
                    fmt::format("move {} of the field {} leaves the board", (at / 2) + 1, name))};
            }
            line.moves.emplace_back(*points[at], *points[at + 1]);
        }
        return line;
    }

    void sort_fields() {
        for (const auto& [name, value] : block_.fields) {
            const std::vector<std::size_t> branch = numbers_in(name, "move_");
            const std::vector<std::size_t> place = numbers_in(name, "comment");
            if (value.text.empty()) {
                continue;
            }
            if (name == "movelist" || (branch.size() == 3 && branch[2] == 0)) {
                main_ = line_of(0, name, value);
            } else if (branch.size() == 3) {
                branches_[{branch[0], branch[1]}].push_back(line_of(branch[2], name, value));
            } else if (place.size() == 1 || place.size() == 2) {
                comments_[{place.size() == 2 ? place[0] : 0, place.back()}] = value.text;
            }
        }
    }

    void read_start() {
        ParsedFen start{Position::start(), {}};
        Setup setup = start.position.setup();
        const auto binit = block_.fields.find("binit");
        const std::vector<std::optional<Square>> points =
            binit == block_.fields.end() ? std::vector<std::optional<Square>>{}
                                         : points_in("binit", binit->second, 64);
        try {
            if (const std::string_view text = trimmed(block_.text("fen")); !text.empty()) {
                const std::optional<FoundFen> found = find_fen(text);
                const WrittenMove any_move;
                start = possible_starts(found ? found->fen : text,
                                        main_.moves.empty() ? nullptr : &any_move)
                            .front();
                setup = start.position.setup();
            } else if (PieceTable table; points.size() == table.size()) {
                std::ranges::copy(points, table.begin());
                setup.board = board_of(table);
            } else if (!points.empty()) {
                throw InputError{"the field binit must have 64 digits"};
            }
            reading_.game.emplace(
                start_for(setup,
                          main_.moves.empty() ? std::nullopt : std::optional{main_.moves[0]}),
                start.counters);
        } catch (const InputError& error) {
            throw InputError{at_line(block_.line, error.what())};
        }
    }

    void read_tags() {
        for (const auto& [name, tag] : kDhtmlXqFields) {
            // Where there is a "redname", "red" is the team and the name together.
            const std::string_view bare_name = block_.text(std::string{name} + "name");
            reading_.game->set_tag(tag,
                                   plain_text(bare_name.empty() ? block_.text(name) : bare_name));
        }
        reading_.game->set_result(result_of_text(unescaped(block_.text("result"))));
    }

    void attach_comment(std::size_t line, GameTree::Node node) {
        if (const auto found = comments_.extract({line, reading_.game->ply(node)})) {
            reading_.game->notes(node).comment = plain_text(found.mapped());
        }
    }

    void add_line(const MoveLine& line, GameTree::Node node, Position position, std::size_t depth) {
        if (depth > GameTree::kMaxNesting) {
            throw InputError{at_line(
                line.text_line,
                fmt::format("variations are nested more than {} deep", GameTree::kMaxNesting))};
        }
        for (const Move move : line.moves) {
            const GameTree::Node parent = node;
            try {
                node = reading_.game->add(parent, position, move);
            } catch (const InputError& error) {
                throw InputError{at_line(
                    line.text_line,
                    error.what() +
                        (line.number == 0 ? "" : fmt::format(", in variation {}", line.number)))};
            }
            attach_comment(line.number, node);
            add_branches(line.number, parent, position, depth);
            position.make(move);
        }
        add_branches(line.number, node, position, depth);
    }

    /// Adds the variations that leave `line` after `node`.
    void add_branches(std::size_t line, GameTree::Node node, const Position& position,
                      std::size_t depth) {
        if (auto found = branches_.extract({line, reading_.game->ply(node) + 1})) {
            std::ranges::sort(found.mapped(), {}, &MoveLine::number);
            for (const MoveLine& branch : found.mapped()) {
                add_line(branch, node, position, depth + 1);
            }
        }
    }

    void check_leftovers() {
        if (!branches_.empty()) {
            const auto& [place, lines] = *branches_.begin();
            throw InputError{
                at_line(lines[0].text_line,
                        fmt::format("variation {} replaces ply {} of line {}, which is not there",
                                    lines[0].number, place.second, place.first))};
        }
        if (block_.opened && !block_.closed) {
            // Fields come in any order, so any number of them may be missing.
            const std::string cause =
                at_line(block_.line, "the block is cut short: [/DhtmlXQ] is missing");
            if (main_.moves.empty()) {
                throw InputError{cause};
            }
            reading_.warnings.push_back(cause);
        }
        if (!comments_.empty()) {
            reading_.warnings.push_back(at_line(
                block_.line, fmt::format("left out comments on moves that are not there: {}",
                                         comments_.size())));
        }
    }

    const DhtmlXqBlock& block_;
    bool in_page_;
    MoveLine main_;
    /// By the ply that they replace. Each is taken out as it is used.
    std::map<Place, std::vector<MoveLine>> branches_;
    std::map<Place, std::string_view> comments_;
    Reading reading_;
};

}  // namespace

GameSource dhtmlxq_source(TextStream& text, bool in_page) {
    return [&text, in_page]() -> std::optional<Reading> {
        const std::optional<DhtmlXqBlock> block = next_dhtmlxq_block(text);
        return block ? std::optional{DhtmlXqBuilder{*block, in_page}.build()} : std::nullopt;
    };
}

}  // namespace chuhe
