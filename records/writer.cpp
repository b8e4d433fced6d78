#include "records/writer.h"

#include <fmt/format.h>

#include <algorithm>

#include "records/dhtmlxq/dhtmlxq.h"
#include "records/xqf/xqf.h"
#include "support/refuse.h"
#include "support/utf8.h"

namespace chuhe {
namespace {

/// Adds a tag or a field that names the encoding to a game that would not be read in it otherwise.
void label_if_doubtful(std::string& bytes, Encoding encoding, Format format) {
    const Encoding other = encoding == Encoding::Big5 ? Encoding::Gb18030 : Encoding::Big5;
    if (is_unicode(encoding) || std::ranges::all_of(bytes, is_ascii) ||
        encoding_of(bytes, {.preferred = other}) == encoding) {
        return;
    }
    bytes.insert(bytes.find('\n') + 1,
                 format == Format::Pgn
                     ? fmt::format("[{} \"{}\"]\n", kEncodingLabel, label_value(encoding))
                     : dhtmlxq_field(kEncodingLabel, label_value(encoding)));
}

std::string fen_lines(const GameTree& tree) {
    Game game{tree.start(), tree.start_counters()};
    std::string lines = game.fen() + '\n';
    for (const GameTree::Node node : tree.main_line()) {
        game.play(tree.move(node));
        lines += game.fen() + '\n';
    }
    return lines;
}

}  // namespace

std::string_view name_of(Format format) {
    constexpr std::array<std::string_view, kFormats.size()> kNames{"pgn", "xqf", "dhtmlxq", "fen",
                                                                   "svg"};
    return kNames[static_cast<std::size_t>(format)];
}

std::string_view extension_of(Format format) {
    constexpr std::array<std::string_view, kFormats.size()> kExtensions{".pgn", ".xqf", ".ubb",
                                                                        ".fen", ".svg"};
    return kExtensions[static_cast<std::size_t>(format)];
}

GameWriter::GameWriter(WriteOptions options)
    : options_{options},
      codec_{options.encoding.value_or(options.format == Format::Xqf ? Encoding::Gb18030
                                                                     : Encoding::Utf8)} {
    const Encoding encoding = codec_.encoding();
    if (options.format == Format::Xqf && is_utf16(encoding)) {
        refuse("XQF cannot be written in UTF-16");
    }
    if (options.format == Format::Svg && encoding != Encoding::Utf8) {
        refuse("a diagram is written in UTF-8 only; name the input's with --input-encoding");
    }
    if (options.format == Format::Pgn && is_chinese(options.notation) &&
        encoding == Encoding::Windows1252) {
        refuse("Chinese moves cannot be written in Windows-1252");
    }
}

WrittenGame GameWriter::write(const GameTree& game) {
    const std::size_t replaced = codec_.replaced();
    WrittenGame written;
    switch (options_.format) {
        case Format::Pgn:
            written.bytes = codec_.encode(to_pgn(game, options_.moves_notation()));
            label_if_doubtful(written.bytes, codec_.encoding(), options_.format);
            break;
        case Format::Xqf: written = write_xqf(game, codec_); break;
        case Format::DhtmlXq:
            written = write_dhtmlxq(game);
            written.bytes = codec_.encode(written.bytes);
            label_if_doubtful(written.bytes, codec_.encoding(), options_.format);
            break;
        case Format::Fen: written.bytes = codec_.encode(fen_lines(game)); break;
        case Format::Svg: written.bytes = diagram_svg(game.game()); break;
    }
    if (codec_.replaced() > replaced) {
        written.warnings.push_back(
            fmt::format("{} cannot hold some characters, so they are written like &#36710;",
                        name_of(codec_.encoding())));
    }
    return written;
}

}  // namespace chuhe
