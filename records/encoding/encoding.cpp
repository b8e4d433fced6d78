#include "records/encoding/encoding.h"

#include <algorithm>

#include "records/encoding/escapes.h"
#include "support/refuse.h"
#include "support/text.h"
#include "support/utf8.h"

namespace chuhe {
namespace {

bool copy_utf8(std::string_view& input, std::string& output) {
    const std::size_t valid = valid_utf8_length(input);
    output += input.substr(0, valid);
    input.remove_prefix(valid);
    return input.size() < 4 && std::ranges::none_of(input, is_ascii);
}

}  // namespace

std::string_view name_of(Encoding encoding) {
    // These are iconv's names too.
    constexpr std::array<std::string_view, 6> kNames{"UTF-8",   "UTF-16LE", "UTF-16BE",
                                                     "GB18030", "Big5",     "Windows-1252"};
    return kNames[static_cast<std::size_t>(encoding)];
}

Encoding encoding_named(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, Encoding>, 16> kNames{{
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
        {"big5hkscs", Encoding::Big5},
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
    refuse("expected utf-8, utf-16, gb18030, gbk, big5 or windows-1252, not {}", in_quotes(name));
}

std::string_view byte_order_mark(Encoding encoding) {
    if (encoding == Encoding::Utf16Le) {
        return "\xFF\xFE";
    }
    return encoding == Encoding::Utf16Be ? "\xFE\xFF" : "";
}

std::size_t Codec::decode(std::string_view bytes, std::string& text) {
    if (!decoder_) {
        decoder_ =
            encoding_ == Encoding::Utf8 ? copy_utf8 : system_conversion(encoding_, Encoding::Utf8);
    }
    const std::size_t unit = is_utf16(encoding_) ? 2 : 1;
    while (!decoder_(bytes, text)) {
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
        encoder_ = system_conversion(Encoding::Utf8, encoding_);
    }
    std::string bytes;
    while (!encoder_(text, bytes) || !text.empty()) {
        const Character missing = first_character(text);
        const std::string reference = character_reference(missing.code);
        std::string_view rest = reference;
        encoder_(rest, bytes);
        text.remove_prefix(missing.length);
        ++replaced_;
    }
    return bytes;
}

}  // namespace chuhe
