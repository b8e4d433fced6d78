#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/encoding/encoding.h"
#include "engine/notation/notation.h"
#include "engine/records/game_tree.h"

namespace chuhe {

/// The formats that are written. An XQF file holds one game; the others hold any number. Fen
/// is a list of the main line's positions, from its start to its end, and nothing else.
enum class Format : std::uint8_t { Pgn, Xqf, DhtmlXq, Fen };

inline constexpr std::array kFormats{Format::Pgn, Format::Xqf, Format::DhtmlXq, Format::Fen};

/// "pgn", "xqf", "dhtmlxq" or "fen".
[[nodiscard]] std::string_view name_of(Format format);
/// ".pgn", ".xqf", ".ubb" or ".fen".
[[nodiscard]] std::string_view extension_of(Format format);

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

}  // namespace chuhe
