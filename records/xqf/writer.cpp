#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/notation/characters.h"
#include "records/encoding/escapes.h"
#include "records/piece_table.h"
#include "records/xqf/xqf.h"
#include "support/text.h"

namespace chuhe {
namespace {

char xqf_point(Square square, unsigned bias) {
    return static_cast<char>(static_cast<unsigned>((10 * square.file()) + square.rank()) + bias);
}

/// Encodes texts. In a labelled file they may hold references, so a text's own "&#" is escaped.
struct XqfTextCodec {
    Codec& codec;
    bool is_labelled = false;

    /// The first `size` bytes of `text`.
    [[nodiscard]] std::string encode(std::string_view text, std::size_t size) const {
        std::string safe;
        for (std::size_t at = 0; at < size; ++at) {
            safe += is_labelled && text.substr(at).starts_with("&#") ? character_reference('&')
                                                                     : std::string(1, text[at]);
        }
        return codec.encode(safe);
    }
};

void write_xqf_field(const xqf::TextField& field, std::string_view value, XqfTextCodec codec,
                     WrittenGame& written) {
    std::string bytes;
    for (std::string_view rest = value; !rest.empty();) {
        const std::size_t length = first_character(rest).length;
        const std::string character = codec.encode(rest, length);
        if (bytes.size() + character.size() >= field.size || rest[0] == '\0') {
            written.warnings.push_back(fmt::format(
                "XQF cannot hold more than {} bytes of {}, so it is cut to {}", field.size - 1,
                field.tag, in_quotes(value.substr(0, value.size() - rest.size()))));
            break;
        }
        bytes += character;
        rest.remove_prefix(length);
    }
    written.bytes[field.offset] = static_cast<char>(bytes.size());
    written.bytes.replace(field.offset + 1, bytes.size(), bytes);
}

void write_xqf_header(const GameTree& game, XqfTextCodec codec, WrittenGame& written) {
    constexpr char kAbsent = '\xFF';
    constexpr char kWholeGame = 0;
    constexpr char kEndgame = 3;
    std::string& header = written.bytes;
    header = "XQ";
    header.resize(xqf::kHeaderSize);
    header[xqf::kVersionAt] = xqf::kLastPlainVersion;
    std::ranges::transform(
        piece_table_of(game.start()), header.begin() + xqf::kPiecesAt,
        [](std::optional<Square> square) { return square ? xqf_point(*square, 0) : kAbsent; });
    header[xqf::kSideAt] = static_cast<char>(index_of(game.start().side_to_move()));
    header[xqf::kResultAt] =
        static_cast<char>(std::ranges::find(xqf::kResults, game.result()) - xqf::kResults.begin());
    header[xqf::kKindAt] = game.start() == Position::start() ? kWholeGame : kEndgame;
    for (const xqf::TextField& field : xqf::kTextFields) {
        write_xqf_field(field, game.tag(field.tag), codec, written);
    }
}

void write_xqf_record(const GameTree& game, GameTree::Node node, XqfTextCodec codec,
                      std::string& bytes) {
    std::string lines;
    for (const char byte : joined_comment(game.notes(node))) {
        lines.append(byte == '\n' ? "\r" : "").push_back(byte);
    }
    const std::string comment = codec.encode(lines, lines.size());
    const unsigned flags = (game.next(node) ? 0xF0U : 0U) | (game.alternative(node) ? 0x0FU : 0U);
    bytes += {xqf_point(game.move(node).from(), xqf::kOriginBias),
              xqf_point(game.move(node).to(), xqf::kTargetBias), static_cast<char>(flags),
              node == GameTree::kRoot ? '\xFF' : '\0'};
    for (unsigned shift = 0; shift < 32; shift += 8) {
        bytes += static_cast<char>(comment.size() >> shift);
    }
    bytes += comment;
}

WrittenGame write_xqf_file(const GameTree& game, XqfTextCodec codec) {
    WrittenGame written;
    write_xqf_header(game, codec, written);
    for (std::vector pending{GameTree::kRoot}; !pending.empty();) {
        const GameTree::Node node = pending.back();
        pending.pop_back();
        write_xqf_record(game, node, codec, written.bytes);
        for (const std::optional<GameTree::Node> link : {game.alternative(node), game.next(node)}) {
            if (link) {
                pending.push_back(*link);
            }
        }
    }
    return written;
}

}  // namespace

WrittenGame write_xqf(const GameTree& game, Codec& codec) {
    const std::size_t replaced = codec.replaced();
    WrittenGame written = write_xqf_file(game, {.codec = codec});
    if (codec.replaced() > replaced || !xqf_shows_encoding(written.bytes, codec.encoding())) {
        written = write_xqf_file(game, {.codec = codec, .is_labelled = true});
        const std::string label =
            fmt::format("{} {}", kEncodingLabel, label_value(codec.encoding()));
        written.bytes.replace(xqf::kLabelAt, label.size(), label);
    }

    std::array<std::string_view, xqf::kTextFields.size()> kept_tags;
    std::ranges::transform(xqf::kTextFields, kept_tags.begin(), &xqf::TextField::tag);
    warn_of_losses(game, "XQF", kept_tags, written.warnings);
    if (game.start_counters() != MoveCounters{}) {
        written.warnings.emplace_back(
            "XQF cannot hold the move clock and move number of the start");
    }
    return written;
}

}  // namespace chuhe
