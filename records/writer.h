#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game.h"
#include "engine/notation/notation.h"
#include "records/encoding/encoding.h"
#include "records/game_tree.h"

namespace chuhe {

/// The formats that are written. Fen is a list of the main line's positions, from its start to its
/// end, and Svg a diagram of the last of them.
enum class Format : std::uint8_t { Pgn, Xqf, DhtmlXq, Fen, Svg };

inline constexpr std::array kFormats{Format::Pgn, Format::Xqf, Format::DhtmlXq, Format::Fen,
                                     Format::Svg};

/// "pgn", "xqf", "dhtmlxq", "fen" or "svg".
[[nodiscard]] std::string_view name_of(Format format);
/// ".pgn", ".xqf", ".ubb", ".fen" or ".svg".
[[nodiscard]] std::string_view extension_of(Format format);

/// False for those that keep only positions.
[[nodiscard]] constexpr bool holds_games(Format format) {
    return format != Format::Fen && format != Format::Svg;
}
[[nodiscard]] constexpr bool has_room_for_many(Format format) {
    return format != Format::Xqf && format != Format::Svg;
}

struct WriteOptions {
    Format format = Format::Pgn;
    /// For PGN.
    Notation notation = Notation::Iccs;
    /// The default is GB18030 for XQF and UTF-8 for the others.
    std::optional<Encoding> encoding{};

    /// `notation`, except that Big5 has no simplified characters.
    [[nodiscard]] Notation moves_notation() const {
        return notation == Notation::Chinese && encoding == Encoding::Big5 ? Notation::Traditional
                                                                           : notation;
    }
};

struct WrittenGame {
    std::string bytes{};
    /// What the format or the encoding could not hold, a sentence each.
    std::vector<std::string> warnings{};
};

class GameWriter {
public:
    /// Throws InputError if the format cannot be written in the encoding.
    explicit GameWriter(WriteOptions options);

    /// What a file must start with, before its first game. Mostly nothing.
    [[nodiscard]] std::string_view preamble() const { return byte_order_mark(codec_.encoding()); }
    [[nodiscard]] WrittenGame write(const GameTree& game);

private:
    WriteOptions options_;
    Codec codec_;
};

/// One game as UTF-8 PGN, ending in an empty line, so that games can be written one after another.
/// Nothing in the tree is lost: see escapes.h for how any text stays text.
[[nodiscard]] std::string to_pgn(const GameTree& game, Notation notation = Notation::Iccs);

/// "1-0", "0-1", "1/2-1/2" or "*".
[[nodiscard]] std::string_view pgn_text(Result result);

/// The game's position as an SVG document, with its last move and the side to move marked.
[[nodiscard]] std::string diagram_svg(const Game& game, Colour at_bottom = Colour::Red);

}  // namespace chuhe
