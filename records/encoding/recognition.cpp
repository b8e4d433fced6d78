// Which encoding a text has. A wrong one garbles names in silence, so nothing is guessed.
#include <fmt/format.h>
#include <uchardet.h>

#include <algorithm>
#include <memory>

#include "engine/notation/file_move.h"
#include "records/encoding/encoding.h"
#include "support/text.h"

namespace chuhe {
namespace {

/// The encodings without a mark that players' files come in.
constexpr std::array kLegacyEncodings{Encoding::Gb18030, Encoding::Big5, Encoding::Windows1252};

std::string decoded(std::string_view bytes, Encoding encoding) {
    std::string text;
    Codec{encoding}.decode(bytes, text);
    return text;
}

std::size_t first_high_byte(std::string_view bytes) {
    return static_cast<std::size_t>(std::ranges::find_if_not(bytes, is_ascii) - bytes.begin());
}

std::optional<Encoding> marked_encoding(std::string_view sample) {
    constexpr std::array<std::pair<std::string_view, Encoding>, 4> kMarks{{
        {"\xEF\xBB\xBF", Encoding::Utf8},
        {"\xFF\xFE", Encoding::Utf16Le},
        {"\xFE\xFF", Encoding::Utf16Be},
        {"\x84\x31\x95\x33", Encoding::Gb18030},
    }};
    const auto found = std::ranges::find_if(
        kMarks, [sample](const auto& mark) { return sample.starts_with(mark.first); });
    return found == kMarks.end() ? labelled_encoding(sample) : found->second;
}

/// A move in Chinese notation is as good as a label, for no other encoding makes one of its bytes.
bool has_chinese_move(std::string_view text) {
    for (Scanner scanner{text}; !scanner.at_end(); scanner.take()) {
        if (Scanner ahead = scanner; scanner.peek() >= 0x80 && scan_file_move(ahead)) {
            return true;
        }
    }
    return false;
}

/// The characters that are malformed, or unassigned and therefore given for private use.
std::size_t faults_in(std::string_view bytes, Encoding encoding) {
    const std::string text = decoded(bytes, encoding);
    std::size_t faults = 0;
    for (Scanner scanner{text}; !scanner.at_end();) {
        const char32_t code = scanner.take();
        faults += code == kReplacementCharacter || (code >= 0xE000 && code < 0xF900) ? 1U : 0U;
    }
    return faults;
}

std::string charset_of(std::string_view sample) {
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector{uchardet_new(),
                                                                         uchardet_delete};
    uchardet_handle_data(detector.get(), sample.data(), sample.size());
    uchardet_data_end(detector.get());
    return uchardet_get_charset(detector.get());
}

/// GB18030 has these alphabets where Big5 has common characters, which misleads uchardet.
bool spells_russian_or_greek(std::string_view text) {
    std::size_t run = 0;
    std::size_t spelt = 0;
    std::size_t foreign = 0;
    for (Scanner scanner{text}; !scanner.at_end();) {
        const char32_t code = scanner.take();
        run = code >= U'Α' && code <= U'ё' ? run + 1 : 0;
        spelt += run >= 3 ? 1U : 0U;
        foreign += code >= 0x80 ? 1U : 0U;
    }
    return 8 * spelt > foreign;
}

/// Release 0.1.0 left the label off a game if this rule gave its encoding. So in a file that has
/// the very layout of its writers, the lack of a label states as much as a label does.
std::optional<Encoding> encoding_of_first_release(std::string_view sample) {
    const bool is_pgn = sample.starts_with("[Game \"Chinese Chess\"]\n") &&
                        sample.find("\"]\n[Format \"") != std::string_view::npos;
    if (!is_pgn && sample.find("[/DhtmlXQ_result]\n[DhtmlXQ_binit]") == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view opener = is_pgn ? "[Game \"Chinese Chess\"]\n" : "[DhtmlXQ]\n";
    const std::size_t start = sample.rfind(opener, first_high_byte(sample));
    if (start == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string game =
        std::string{sample.substr(start, sample.find(opener, start + 1) - start)} + "\n";
    const std::string name = charset_of(game + game + game + game + game);
    const bool may_be_gb = faults_in(game, Encoding::Gb18030) == 0;
    const bool may_be_big5 = faults_in(game, Encoding::Big5) == 0;
    const bool is_western = name.starts_with("ISO-8859-") &&
                            std::string_view{" 1 2 3 4 9 15 "}.find(" " + name.substr(9) + " ") !=
                                std::string_view::npos;
    if (may_be_gb && spells_russian_or_greek(decoded(game, Encoding::Gb18030))) {
        return Encoding::Gb18030;
    }
    if (is_western || (!may_be_gb && !may_be_big5)) {
        return Encoding::Windows1252;
    }
    return may_be_big5 && (!may_be_gb || name == "BIG5") ? Encoding::Big5 : Encoding::Gb18030;
}

std::optional<Encoding> chinese_encoding(std::string_view sample) {
    constexpr std::size_t kRoomForAMove = 1024;
    for (const Encoding encoding : {Encoding::Gb18030, Encoding::Big5}) {
        if (has_chinese_move(
                decoded(sample.substr(first_high_byte(sample), kRoomForAMove), encoding))) {
            return encoding;
        }
    }
    const std::string name = charset_of(sample);
    if (name == "GB18030" ||
        (name == "BIG5" && !spells_russian_or_greek(decoded(sample, Encoding::Gb18030)))) {
        return encoding_named(name);
    }
    // uchardet does not know Hong Kong's characters, whose bytes may fit nothing but Big5.
    const bool fits_big5_alone = std::ranges::all_of(kLegacyEncodings, [sample](Encoding one) {
        return (faults_in(sample, one) == 0) == (one == Encoding::Big5);
    });
    return fits_big5_alone ? std::optional{Encoding::Big5} : std::nullopt;
}

[[noreturn]] void refuse_encoding(std::string_view sample) {
    constexpr std::size_t kShownBytes = 24;
    sample.remove_prefix(sample.find_last_of(" \t\n\"{]", first_high_byte(sample)) + 1);
    sample = sample.substr(
        0, std::min({sample.find_first_of("\r\n\""), sample.find("[/"), kShownBytes}));
    std::string cause = "it is not UTF-8, and its encoding cannot be told: it has";
    std::vector<Decoding> decodings;
    for (const Encoding encoding : kLegacyEncodings) {
        decodings.push_back({encoding, decoded(sample, encoding)});
        cause += fmt::format("{} {} in {}", decodings.size() > 1 ? ", or" : "",
                             in_quotes(decodings.back().text), name_of(encoding));
    }
    throw UnknownEncoding{cause, std::move(decodings)};
}

}  // namespace

std::string label_value(Encoding encoding) {
    return Codec{encoding}.encode(std::string{name_of(encoding)} + " §");
}

std::optional<Encoding> labelled_encoding(std::string_view sample) {
    const std::size_t label = sample.find(kEncodingLabel);
    if (label == std::string_view::npos) {
        return std::nullopt;
    }
    sample.remove_prefix(label + kEncodingLabel.size());
    sample.remove_prefix(std::min(sample.find_first_not_of(" \"]"), sample.size()));
    const auto found = std::ranges::find_if(
        kEncodings, [sample](Encoding one) { return sample.starts_with(label_value(one)); });
    return found == kEncodings.end() ? std::nullopt : std::optional{*found};
}

Encoding encoding_of(std::string_view sample, EncodingChoice choice,
                     std::optional<Encoding> stated) {
    const std::optional<Encoding> marked = marked_encoding(sample);
    if (choice.forced) {
        // Whoever says "utf-16" leaves the byte order to the mark.
        return is_utf16(*choice.forced) && marked && is_utf16(*marked) ? *marked : *choice.forced;
    }
    if (marked) {
        return *marked;
    }
    // The sample may end in the middle of a character. A name in GBK is now and then valid UTF-8
    // too, but then without the long characters that Chinese has there.
    const std::string_view valid = sample.substr(0, valid_utf8_length(sample));
    const std::string_view rest = sample.substr(valid.size());
    const auto is_long = [](char byte) { return static_cast<unsigned char>(byte) >= 0xE0; };
    if (rest.size() < 4 && std::ranges::none_of(rest, is_ascii) &&
        (!stated || std::ranges::any_of(valid, is_long))) {
        return Encoding::Utf8;
    }
    if (const std::optional<Encoding> found = chinese_encoding(sample)) {
        return *found;
    }
    if (choice.preferred && !is_unicode(*choice.preferred)) {
        return *choice.preferred;
    }
    if (const std::optional<Encoding> found = encoding_of_first_release(sample)) {
        return *found;
    }
    // The programs of these formats write the code page of their machine, which in Taiwan is Big5.
    if (stated && faults_in(sample, *stated) > 0 && faults_in(sample, Encoding::Big5) == 0) {
        return Encoding::Big5;
    }
    // A fixed field may cut its last character in half, so one fault in four is forgiven.
    const auto high_bytes = static_cast<std::size_t>(
        std::ranges::count_if(sample, [](char byte) { return !is_ascii(byte); }));
    if (!stated || 8 * faults_in(sample, *stated) > high_bytes) {
        refuse_encoding(sample);
    }
    return *stated;
}

std::string text_of_bytes(std::string_view bytes) {
    return decoded(bytes, encoding_of(bytes, {.preferred = Encoding::Gb18030}));
}

}  // namespace chuhe
