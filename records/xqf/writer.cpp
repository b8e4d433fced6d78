#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/notation/characters.h"
#include "records/piece_table.h"
#include "records/xqf/xqf.h"
#include "support/mapped.h"
#include "support/text.h"

namespace chuhe {
namespace {

char xqf_point(Square square, unsigned bias) {
    return static_cast<char>(static_cast<unsigned>((10 * square.file()) + square.rank()) + bias);
}

/// What the encoding lacks becomes a reference, so a text's own "&#" is escaped.
std::string encoded(std::string_view text, Codec& codec) {
    return codec.encode(replaced(text, "&#", "&#38;#"));
}

void write_xqf_field(const xqf::TextField& field, std::string_view value, Codec& codec,
                     WrittenGame& written) {
    std::size_t size = 0;
    while (size < value.size() && value[size] != '\0') {
        const std::size_t longer = size + first_character(value.substr(size)).length;
        if (encoded(value.substr(0, longer), codec).size() >= field.size) {
            break;
        }
        size = longer;
    }
    if (size < value.size()) {
        written.warnings.push_back(
            fmt::format("XQF cannot hold more than {} bytes of {}, so it is cut to {}",
                        field.size - 1, field.tag, in_quotes(value.substr(0, size))));
    }
    const std::string bytes = encoded(value.substr(0, size), codec);
    written.bytes[field.offset] = static_cast<char>(bytes.size());
    written.bytes.replace(field.offset + 1, bytes.size(), bytes);
}

void write_xqf_header(const GameTree& game, Codec& codec, WrittenGame& written) {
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
    const std::string label = fmt::format("{} {}", kEncodingLabel, label_value(codec.encoding()));
    header.replace(xqf::kLabelAt, label.size(), label);
}

void write_xqf_record(const GameTree& game, GameTree::Node node, Codec& codec, std::string& bytes) {
    const std::string comment =
        encoded(replaced(joined_comment(game.notes(node)), "\n", "\r\n"), codec);
    const unsigned flags = (game.next(node) ? 0xF0U : 0U) | (game.alternative(node) ? 0x0FU : 0U);
    bytes += {xqf_point(game.move(node).from(), xqf::kOriginBias),
              xqf_point(game.move(node).to(), xqf::kTargetBias), static_cast<char>(flags),
              node == GameTree::kRoot ? '\xFF' : '\0'};
    for (unsigned shift = 0; shift < 32; shift += 8) {
        bytes += static_cast<char>(comment.size() >> shift);
    }
    bytes += comment;
}

}  // namespace

WrittenGame write_xqf(const GameTree& game, Codec& codec) {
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

    warn_of_losses(game, "XQF", mapped(xqf::kTextFields, &xqf::TextField::tag), written.warnings);
    if (game.start_counters() != MoveCounters{}) {
        written.warnings.emplace_back(
            "XQF cannot hold the move clock and move number of the start");
    }
    return written;
}

}  // namespace chuhe
