#include "engine/encoding/encoding.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <utility>

#include "engine/encoding/escapes.h"
#include "engine/notation/characters.h"
#include "support/error.h"
#include "support/text.h"

namespace chuhe {
namespace {

/// Appends the longest start of `input` that converts, and takes it off. Returns 0, or why it
/// stopped: EILSEQ for what cannot be converted, EINVAL for a character that is cut short.
int convert(void* converter, std::string_view& input, std::string& output) {
    const std::size_t before = output.size();
    output.resize(before + (3 * input.size()) + 4);
    char* from = const_cast<char*>(input.data());
    char* to = &output[before];
    std::size_t unread = input.size();
    std::size_t room = output.size() - before;
    const bool whole = iconv(converter, &from, &unread, &to, &room) != static_cast<std::size_t>(-1);
    const int cause = whole ? 0 : errno;
    output.resize(output.size() - room);
    input.remove_prefix(input.size() - unread);
    return cause;
}

/// As convert(), in pieces, so that a text full of errors does not prepare room for itself at each.
int convert_in_pieces(void* converter, std::string_view& input, std::string& output) {
    constexpr std::size_t kPiece = 512;
    while (!input.empty()) {
        const bool last = input.size() <= kPiece;
        std::string_view piece = input.substr(0, kPiece);
        const std::size_t size = piece.size();
        const int cause = convert(converter, piece, output);
        input.remove_prefix(size - piece.size());
        if (cause != 0 && (cause != EINVAL || last)) {
            return cause;
        }
    }
    return 0;
}

/// The same contract, from UTF-8 to itself.
int copy_utf8(std::string_view& input, std::string& output) {
    std::size_t valid = 0;
    while (valid < input.size()) {
        const Character character = first_character(input.substr(valid));
        if (character.is_malformed()) {
            break;
        }
        valid += character.length;
    }
    output += input.substr(0, valid);
    input.remove_prefix(valid);
    if (input.empty()) {
        return 0;
    }
    const auto is_trail = [](char byte) { return (static_cast<unsigned char>(byte) >> 6) == 2; };
    const bool cut_short = input.size() < 4 && static_cast<unsigned char>(input[0]) >= 0xC2 &&
                           std::ranges::all_of(input.substr(1), is_trail);
    return cut_short ? EINVAL : EILSEQ;
}

}  // namespace

std::string_view name_of(Encoding encoding) {
    // These are iconv's names too.
    constexpr std::array<std::string_view, 6> kNames{"UTF-8",   "UTF-16LE", "UTF-16BE",
                                                     "GB18030", "Big5",     "Windows-1252"};
    return kNames[static_cast<std::size_t>(encoding)];
}

Encoding encoding_named(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, Encoding>, 15> kNames{{
        {"utf8", Encoding::Utf8},
        {"utf16", Encoding::Utf16Le},
        {"utf16le", Encoding::Utf16Le},
        {"utf16be", Encoding::Utf16Be},
        {"gb18030", Encoding::Gb18030},
        {"gbk", Encoding::Gb18030},
        {"gb2312", Encoding::Gb18030},
        {"gb", Encoding::Gb18030},
        {"cp936", Encoding::Gb18030},
        {"big5", Encoding::Big5},
        {"cp950", Encoding::Big5},
        {"windows1252", Encoding::Windows1252},
        {"cp1252", Encoding::Windows1252},
        {"latin1", Encoding::Windows1252},
        {"iso88591", Encoding::Windows1252},
    }};
    std::string bare{name};
    std::erase_if(bare, [](char letter) { return letter == '-' || letter == '_'; });
    for (const auto& [known, encoding] : kNames) {
        if (equals_ignoring_case(bare, known)) {
            return encoding;
        }
    }
    throw InputError{"expected utf-8, utf-16, gb18030, gbk, big5 or windows-1252, not " +
                     in_quotes(name)};
}

std::string_view byte_order_mark(Encoding encoding) {
    if (encoding == Encoding::Utf16Le) {
        return "\xFF\xFE";
    }
    return encoding == Encoding::Utf16Be ? "\xFE\xFF" : "";
}

void Codec::Closer::operator()(void* converter) const {
    iconv_close(converter);
}

Codec::Converter Codec::open(Encoding from, Encoding to) {
    void* const converter =
        iconv_open(std::string{name_of(to)}.c_str(), std::string{name_of(from)}.c_str());
    if (std::bit_cast<std::intptr_t>(converter) == -1) {
        throw InputError{"this system's iconv cannot convert " + std::string{name_of(from)} +
                         " to " + std::string{name_of(to)}};
    }
    return Converter{converter};
}

std::size_t Codec::decode(std::string_view bytes, std::string& text) {
    if (!decoder_ && encoding_ != Encoding::Utf8) {
        decoder_ = open(encoding_, Encoding::Utf8);
    }
    const std::size_t unit = is_utf16(encoding_) ? 2 : 1;
    while ((decoder_ ? convert_in_pieces(decoder_.get(), bytes, text) : copy_utf8(bytes, text)) ==
           EILSEQ) {
        append_utf8(text, kReplacementCharacter);
        bytes.remove_prefix(std::min(unit, bytes.size()));
        ++replaced_;
    }
    return bytes.size();
}

std::string Codec::encode(std::string_view text) {
    if (encoding_ == Encoding::Utf8) {
        return std::string{text};
    }
    if (!encoder_) {
        encoder_ = open(Encoding::Utf8, encoding_);
    }
    std::string bytes;
    while (convert_in_pieces(encoder_.get(), text, bytes) != 0) {
        const Character missing = first_character(text);
        const std::string reference = character_reference(missing.code);
        std::string_view rest = reference;
        convert(encoder_.get(), rest, bytes);
        text.remove_prefix(missing.length);
        ++replaced_;
    }
    return bytes;
}

}  // namespace chuhe
