// CBF: the fields and the flagged moves of CBR, as XML.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <pugixml.hpp>
#include <utility>

#include "engine/notation/characters.h"
#include "records/ccbridge/formats.h"
#include "support/refuse.h"
#include "support/text.h"

namespace chuhe::ccbridge {
namespace {

class CbfParser {
public:
    RawGame parse(pugi::xml_node root) && {
        record_.parse_with([&] {
            if (root.name() != kCbfRoot) {
                refuse("expected <{}>, not {}", kCbfRoot, name_of(root));
            }
            read_parts(root);
        });
        return std::move(record_);
    }

private:
    static bool is_element(pugi::xml_node node) { return node.type() == pugi::node_element; }

    static std::string name_of(pugi::xml_node node) {
        return is_element(node) ? "the element " + in_quotes(node.name())
                                : "the text " + in_quotes(trimmed(node.value()));
    }

    void leave_out(pugi::xml_node node) {
        constexpr std::size_t kMostWarnings = 20;
        if (record_.warnings.size() < kMostWarnings) {
            record_.warnings.push_back("left out what is no part of CBF: " + name_of(node));
        }
    }

    /// A comment that holds "]]>" comes in several sections.
    std::string text_in(pugi::xml_node element) {
        std::string text;
        for (const pugi::xml_node child : element.children()) {
            if (is_element(child)) {
                leave_out(child);
            } else {
                text += child.value();
            }
        }
        // A character reference can stand for what is no character.
        return record_.text_of(text, codec_);
    }

    std::uint32_t code_in(pugi::xml_node element) {
        const std::string text{trimmed(text_in(element))};
        const auto code = parse_integer<std::uint32_t>(text.empty() ? "0" : text);
        if (!code) {
            refuse("<{}> must be a number, not {}", element.name(), in_quotes(text));
        }
        return *code;
    }

    void read_parts(pugi::xml_node root) {
        const pugi::xml_node head = root.child("Head");
        const pugi::xml_node moves = root.child("MoveList");
        for (const pugi::xml_node part : root.children()) {
            if (part != head && part != moves) {
                leave_out(part);
            }
        }
        if (head.empty() || moves.empty()) {
            refuse("the record has no <{}>", head.empty() ? "Head" : "MoveList");
        }
        record_.start = Position::start().setup();
        for (const pugi::xml_node field : head.children()) {
            read_field(field);
        }
        read_moves(moves);
    }

    void read_field(pugi::xml_node field) {
        const std::string_view name = field.name();
        const auto known =
            std::ranges::find(kTagFields, name, &TagField::element) - kTagFields.begin();
        if (std::cmp_less(known, kTagFields.size())) {
            record_.add_tag(kTagFields[static_cast<std::size_t>(known)].tag, text_in(field));
        } else if (name == "ECCO") {
            record_.add_tag(name, text_in(field));
        } else if (name == "RecordType") {
            set_kind(record_, code_in(field));
        } else if (name == "RecordResult") {
            set_result(record_, code_in(field));
        } else if (name == "FEN") {
            read_start(text_in(field));
        } else if (name != "DateCreated" && name != "DateModified") {
            leave_out(field);
        }
    }

    void read_start(std::string_view fen) {
        record_.start.reset();
        const FenFields start = parse_fen_fields(trimmed(fen).empty() ? kStartFen : fen);
        record_.start = start.setup;
        record_.counters = start.counters;
    }

    /// A value such as "77-47" is a column and a row, twice.
    [[nodiscard]] std::optional<Move> move_of(std::string_view value) const {
        const bool has_shape = value.size() == 5 && value[2] == '-';
        const auto from = has_shape ? parse_integer<unsigned>(value.substr(0, 2)) : std::nullopt;
        const auto to = has_shape ? parse_integer<unsigned>(value.substr(3)) : std::nullopt;
        if (!from || !to) {
            refuse("move {} of the record must be such as '77-47', not {}",
                   record_.steps.size() + 1, in_quotes(value));
        }
        return move_between(square_at(*from / 10, *from % 10), square_at(*to / 10, *to % 10));
    }

    void read_moves(pugi::xml_node list) {
        PlyCounter plies;
        for (const pugi::xml_node node : list.children()) {
            if (std::string_view{node.name()} != "Move") {
                refuse("expected <Move> after move {} of the record, not {}", record_.steps.size(),
                       name_of(node));
            }
            if (plies.is_over()) {
                refuse("move {} of the record follows the end of the game",
                       record_.steps.size() + 1);
            }
            const std::string_view value = trimmed(node.attribute("value").value());
            if (plies.ply() > 0) {
                record_.add_step(plies.ply(), move_of(value));
                record_.steps.back().comment = text_in(node);
            } else if (value == "00-00") {
                record_.comment = text_in(node);
            } else {
                refuse("the first <Move> must be '00-00', not {}", in_quotes(value));
            }
            plies.pass(node.attribute("end").as_bool(), node.attribute("branch").as_bool());
        }
        if (!plies.is_over() && !record_.steps.empty()) {
            refuse("the list of moves stops before its end, so moves are missing");
        }
    }

    Codec codec_{Encoding::Utf8};
    RawGame record_;
};

/// Files that were joined give a root element each.
class CbfDocument {
public:
    explicit CbfDocument(std::string_view text) {
        const pugi::xml_parse_result result =
            document_.load_buffer(text.data(), text.size(),
                                  pugi::parse_default | pugi::parse_fragment, pugi::encoding_utf8);
        // The parser takes a zero for the end of the text.
        const std::size_t stop = std::min(
            text.find('\0'), result ? text.size() : static_cast<std::size_t>(result.offset));
        if (!result || stop < text.size()) {
            const auto line = std::ranges::count(text.substr(0, stop), '\n') + 1;
            error_ = at_line(static_cast<std::size_t>(line),
                             fmt::format("the XML is damaged or cut short: {}",
                                         result ? "it holds a zero byte" : result.description()));
        }
        move_to(document_.first_child());
    }

    std::optional<Reading> next() {
        if (root_.empty() && error_.empty()) {
            return std::nullopt;
        }
        RawGame record = CbfParser{}.parse(root_);
        move_to(root_.next_sibling());
        // The parser keeps what came before the damage, which is thus in the last record.
        if (root_.empty() && !error_.empty()) {
            record.error = std::exchange(error_, {});
            record.warnings.clear();
        }
        return titled_reading_of(std::move(record));
    }

private:
    /// Passes over byte-order marks and the end-of-file mark of DOS.
    void move_to(pugi::xml_node node) {
        const auto is_blank = [](std::string_view text) {
            return split_words(text.substr(0, text.find_last_not_of("\x1A\n") + 1)).empty();
        };
        root_ = node;
        while (root_.type() == pugi::node_pcdata && is_blank(root_.value())) {
            root_ = root_.next_sibling();
        }
    }

    pugi::xml_document document_;
    pugi::xml_node root_;
    std::string error_;
};

}  // namespace
}  // namespace chuhe::ccbridge

chuhe::GameSource chuhe::cbf_source(TextStream& text) {
    const std::string_view whole = text.peek(kLargestGame + 1);
    if (whole.size() > kLargestGame) {
        refuse("a CBF file may be at most 64 MB");
    }
    return [document = std::make_shared<ccbridge::CbfDocument>(whole)] { return document->next(); };
}
