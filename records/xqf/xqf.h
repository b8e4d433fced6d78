// XQF, the binary format of XQStudio: a header of 1024 bytes, then the moves of one game.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "records/reader.h"
#include "records/writer.h"

namespace chuhe {

/// Whether a file that starts with `bytes` is meant as XQF, even if it is cut short.
[[nodiscard]] bool is_xqf(std::string_view bytes);

/// Reads a whole file of any version. Throws UnknownEncoding.
[[nodiscard]] Reading read_xqf(std::string bytes, EncodingChoice encoding);

/// Writes version 10, the last that is not scrambled, with a label for its encoding.
[[nodiscard]] WrittenGame write_xqf(const GameTree& game, Codec& codec);

namespace xqf {

inline constexpr std::size_t kHeaderSize = 1024;
inline constexpr std::size_t kVersionAt = 0x02;
inline constexpr std::size_t kPiecesAt = 0x10;
inline constexpr std::size_t kSideAt = 0x32;
inline constexpr std::size_t kResultAt = 0x33;
inline constexpr std::size_t kKindAt = 0x40;
/// The end of the header is unused. With kEncodingLabel there, texts are escaped as in PGN.
inline constexpr std::size_t kLabelAt = 0x3E0;

inline constexpr unsigned kLastPlainVersion = 10;

/// A point is ten times its file plus its rank. In a move, these are added.
inline constexpr unsigned kOriginBias = 24;
inline constexpr unsigned kTargetBias = 32;

/// By the byte at kResultAt.
inline constexpr std::array kResults{Result::Ongoing, Result::RedWins, Result::BlackWins,
                                     Result::Draw, Result::Draw};

/// A length byte, and then text.
struct TextField {
    std::string_view tag;
    std::size_t offset;
    std::size_t size;
};

inline constexpr std::array<TextField, 12> kTextFields{{
    {"Title", 0x50, 64},
    {"Subtitle", 0x90, 64},
    {"Event", 0xD0, 64},
    {"Date", 0x110, 16},
    {"Site", 0x120, 16},
    {"Red", 0x130, 16},
    {"Black", 0x140, 16},
    {"TimeControl", 0x150, 64},
    {"RedTime", 0x190, 16},
    {"BlackTime", 0x1A0, 16},
    {"Annotator", 0x1D0, 16},
    {"Author", 0x1E0, 16},
}};

}  // namespace xqf
}  // namespace chuhe
