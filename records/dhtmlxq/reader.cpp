#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "records/dhtmlxq/dhtmlxq.h"
#include "records/dhtmlxq/scanner.h"
#include "records/encoding/escapes.h"
#include "records/loose_text.h"
#include "records/piece_table.h"
#include "records/raw_game.h"
#include "support/refuse.h"
#include "support/text.h"

namespace chuhe {
namespace {

/// The numbers of a name such as "move_0_5_1", if it is `prefix` and nothing but numbers.
std::vector<std::size_t> numbers_in(std::string_view name, std::string_view prefix) {
    if (!name.starts_with(prefix)) {
        return {};
    }
    std::vector<std::size_t> numbers;
    for (const std::string_view part : split_at(name.substr(prefix.size()), '_')) {
        const auto number = parse_integer<std::size_t>(part);
        if (!number) {
            return {};
        }
        numbers.push_back(*number);
    }
    return numbers;
}

/// The points of a field; "99" is none. Pages break long fields with blanks and markup.
std::vector<std::optional<Square>> points_in(std::string_view name, const FieldValue& value,
                                             std::size_t group) {
    std::vector<std::uint32_t> digits;
    bool in_markup = false;
    for (Scanner scanner{value.text}; !scanner.at_end();) {
        const char32_t code = scanner.take();
        if (in_markup || code == '<') {
            in_markup = code != '>';
        } else if (is_ascii_digit(code)) {
            digits.push_back(code - '0');
        } else if (code > ' ') {
            refuse_at(value.line, "the field {} must be digits, not {}", name,
                      in_quotes(value.text));
        }
    }
    if (digits.size() % group != 0) {
        refuse_at(value.line, "the field {} has {} digits, which is not a multiple of {}", name,
                  digits.size(), group);
    }
    std::vector<std::optional<Square>> points;
    for (std::size_t at = 0; at < digits.size(); at += 2) {
        points.push_back(square_at(digits[at], digits[at + 1]));
    }
    return points;
}

class DhtmlXqBuilder {
public:
    DhtmlXqBuilder(const DhtmlXqBlock& block, bool in_page) : block_{block}, in_page_{in_page} {}

    Reading build() && {
        game_.text_line = block_.line;
        game_.error = block_.error;
        game_.parse_with([&] {
            sort_fields();
            read_start();
            read_tags();
            game_.comment = take_comment({0, 0});
            add_line(main_, 1, 0);
            require_whole_game();
        });
        return reading_of(std::move(game_));
    }

private:
    /// A line's number and a ply, counted from the start of the game.
    using Place = std::pair<std::size_t, std::size_t>;

    struct MoveLine {
        std::size_t number = 0;
        std::size_t text_line = 0;
        std::vector<std::optional<Move>> moves{};
    };

    [[nodiscard]] std::string plain_text(std::string_view field) const {
        std::string text = replaced(field, "||", "\n");
        if (in_page_) {
            constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kEntities{{
                {"&lt;", "<"},
                {"&gt;", ">"},
                {"&quot;", "\""},
                {"&nbsp;", " "},
                {"&amp;", "&#38;"},
            }};
            for (const auto& [entity, meaning] : kEntities) {
                text = replaced(text, entity, meaning);
            }
        }
        return unescaped(text);
    }

    static MoveLine line_of(std::size_t number, std::string_view name, const FieldValue& value) {
        MoveLine line{.number = number, .text_line = value.line};
        const std::vector<std::optional<Square>> points = points_in(name, value, 4);
        for (std::size_t at = 0; at < points.size(); at += 2) {
            line.moves.push_back(move_between(points[at], points[at + 1]));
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
            } else if (name.starts_with("move_")) {
                refuse_at(value.line, "the field {} names no variation", in_quotes(name));
            }
        }
    }

    void read_start() {
        FenFields start{.setup = Position::start().setup(), .counters = {}};
        const auto binit = block_.fields.find("binit");
        const std::vector<std::optional<Square>> points =
            binit == block_.fields.end() ? std::vector<std::optional<Square>>{}
                                         : points_in("binit", binit->second, 64);
        try {
            if (const std::string_view text = trimmed(block_.text("fen")); !text.empty()) {
                const std::optional<FoundFen> found = find_fen(text);
                start = parse_fen_fields(found ? found->fen : text);
            } else if (PieceTable table; points.size() == table.size()) {
                std::ranges::copy(points, table.begin());
                start.setup.board = board_of(table);
            } else if (!points.empty()) {
                refuse("the field binit must have 64 digits");
            }
            game_.start = start.setup;
            game_.counters = start.counters;
        } catch (const InputError& error) {
            throw InputError{at_line(block_.line, error.what())};
        }
    }

    void read_tags() {
        for (const auto& [name, tag] : kDhtmlXqFields) {
            // Where there is a "redname", "red" is the team and the name together.
            const std::string_view bare_name = block_.text(std::string{name} + "name");
            game_.add_tag(tag, plain_text(bare_name.empty() ? block_.text(name) : bare_name));
        }
        game_.result = result_of_field(plain_text(block_.text("result")));
    }

    std::string take_comment(Place place) {
        const auto found = comments_.extract(place);
        return found ? plain_text(found.mapped()) : "";
    }

    /// Adds the moves, and then the variations from the last to the first, so that each of them
    /// still finds its parent as the latest move at the ply before.
    void add_line(const MoveLine& line, std::size_t first_ply, std::size_t depth) {
        if (depth > GameTree::kMaxNesting) {
            refuse_at(line.text_line, "variations are nested more than {} deep",
                      GameTree::kMaxNesting);
        }
        std::size_t ply = first_ply;
        for (const std::optional<Move> move : line.moves) {
            RawStep& step = game_.add_step(ply, move);
            step.comment = take_comment({line.number, ply++});
            step.text_line = line.text_line;
            step.is_variation = line.number > 0;
        }
        for (; ply >= first_ply; --ply) {
            if (auto found = branches_.extract({line.number, ply})) {
                std::ranges::sort(found.mapped(), {}, &MoveLine::number);
                for (const MoveLine& branch : found.mapped()) {
                    add_line(branch, ply, depth + 1);
                }
            }
        }
    }

    void require_whole_game() {
        const auto length = parse_integer<std::size_t>(trimmed(folded(block_.text("length"))));
        if (length > main_.moves.size()) {
            refuse_at(block_.line, "the field length gives {} plies, but the main line has only {}",
                      *length, main_.moves.size());
        }
        if (!branches_.empty()) {
            const auto& [place, lines] = *branches_.begin();
            refuse_at(lines[0].text_line,
                      "variation {} replaces ply {} of line {}, which is not there",
                      lines[0].number, place.second, place.first);
        }
        if (block_.opened && !block_.closed) {
            refuse_at(block_.line, "the block is cut short: [/DhtmlXQ] is missing");
        }
        if (!comments_.empty()) {
            game_.warnings.push_back(at_line(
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
    RawGame game_;
};

}  // namespace

GameSource dhtmlxq_source(TextStream& text, bool in_page) {
    return [&text, in_page]() -> std::optional<Reading> {
        const std::optional<DhtmlXqBlock> block = next_dhtmlxq_block(text);
        return block ? std::optional{DhtmlXqBuilder{*block, in_page}.build()} : std::nullopt;
    };
}

}  // namespace chuhe
