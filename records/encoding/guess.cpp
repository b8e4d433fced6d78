#include "records/encoding/guess.h"

#include <uchardet.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "engine/notation/file_move.h"
#include "support/utf8.h"

namespace chuhe {
namespace {

std::optional<Encoding> marked_encoding(std::string_view sample) {
    if (sample.starts_with("\xEF\xBB\xBF")) {
        return Encoding::Utf8;
    }
    if (sample.starts_with("\x84\x31\x95\x33")) {
        return Encoding::Gb18030;
    }
    for (const Encoding encoding : {Encoding::Utf16Le, Encoding::Utf16Be}) {
        if (sample.starts_with(byte_order_mark(encoding))) {
            return encoding;
        }
    }
    return std::nullopt;
}

/// What uchardet makes of the sample, if that is an encoding of game files.
std::optional<Encoding> detected_encoding(std::string_view sample, int repeats) {
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector{uchardet_new(),
                                                                         uchardet_delete};
    const std::string line = std::string{sample} + "\n";
    for (int repeat = 0; repeat < repeats; ++repeat) {
        uchardet_handle_data(detector.get(), line.data(), line.size());
    }
    uchardet_data_end(detector.get());
    const std::string_view name = uchardet_get_charset(detector.get());
    if (name == "GB18030" || name == "BIG5") {
        return encoding_named(name);
    }
    // These are its answers for Western languages. It says WINDOWS-1252 of short Chinese too.
    for (const char* const part : {"1", "2", "3", "4", "9", "15"}) {
        if (name == std::string{"ISO-8859-"} + part) {
            return Encoding::Windows1252;
        }
    }
    return std::nullopt;
}

/// The sample as one encoding reads it.
struct Decoding {
    Decoding(Encoding tried, std::string_view sample) : encoding{tried} {
        Codec codec{tried};
        const bool cut_short = codec.decode(sample, text) > 0;
        std::size_t letters = 0;
        for (std::string_view rest = text; !rest.empty();) {
            const auto [code, length] = first_character(rest);
            // The Chinese sets give private-use characters for codes that they leave unassigned.
            const bool unassigned = tried != Encoding::Utf8 && code >= 0xE000 && code < 0xF900;
            (unassigned ? bad : good) += length > 1 ? 1U : 0U;
            has_long_character |= length > 2 && code != kReplacementCharacter;
            glyphs += length > 1 && is_move_glyph(fold(code)) ? 1U : 0U;
            const bool is_greek_or_cyrillic = code >= 0x391 && code <= 0x451;
            letters = is_greek_or_cyrillic ? letters + 1 : 0;
            spelt += letters >= 3 ? 1U : 0U;
            rest.remove_prefix(length);
        }
        good -= codec.replaced();
        bad += codec.replaced() + (cut_short && good == 0 ? 1U : 0U);
    }

    /// A few damaged bytes are forgiven.
    [[nodiscard]] bool fits() const { return good >= 4 * bad; }
    /// GB18030 has these alphabets where Big5 has common characters, which misleads uchardet.
    [[nodiscard]] bool spells_words() const { return 8 * spelt > good; }

    Encoding encoding;
    std::string text;
    /// These two leave out ASCII.
    std::size_t good = 0;
    std::size_t bad = 0;
    /// Those of the good ones that a Chinese move can hold.
    std::size_t glyphs = 0;
    /// Greek or Cyrillic letters that follow two others.
    std::size_t spelt = 0;
    bool has_long_character = false;
    std::size_t moves = 0;
};

/// Whether its characters are largely those of its legal moves, which have up to four each. No
/// other reading could then have more, and wrong ones are slow to try.
bool is_made_of_moves(const Decoding& one, CountMoves count_moves) {
    if (count_moves == nullptr || one.bad > 0 || one.glyphs < 32 || 3 * one.glyphs < one.good) {
        return false;
    }
    const std::size_t moves = count_moves(one.text);
    return 2 * moves <= one.glyphs && one.glyphs <= 5 * moves;
}

template <class Merit>
void keep_best(std::vector<Decoding>& decodings, Merit merit) {
    const auto best = merit(*std::ranges::max_element(decodings, {}, merit));
    std::erase_if(decodings, [&](const Decoding& decoding) { return merit(decoding) < best; });
}

Encoding unmarked_encoding(std::string_view sample, EncodingClues clues, bool expects_other) {
    // A short GBK text can be valid UTF-8 by chance, but then its characters have two bytes.
    const Decoding utf8{Encoding::Utf8, sample};
    const bool surely_utf8 = utf8.fits() && (utf8.good == 0 || utf8.has_long_character);
    const bool may_be_utf16 =
        clues.count_moves != nullptr && sample.find('\0') != std::string_view::npos;
    if (surely_utf8 && !may_be_utf16) {
        return Encoding::Utf8;
    }
    // In a tie, the first wins.
    std::vector<Decoding> decodings;
    if (surely_utf8 || !expects_other) {
        decodings.push_back(utf8);
    }
    for (const Encoding encoding : {Encoding::Gb18030, Encoding::Big5, Encoding::Windows1252,
                                    Encoding::Utf16Le, Encoding::Utf16Be}) {
        if ((may_be_utf16 || !is_utf16(encoding)) &&
            is_made_of_moves(decodings.emplace_back(encoding, sample), clues.count_moves)) {
            return encoding;
        }
    }
    if (clues.count_moves) {
        for (Decoding& decoding : decodings) {
            decoding.moves = clues.count_moves(decoding.text);
        }
    }
    keep_best(decodings, [](const Decoding& one) {
        return std::tuple{one.moves, !is_utf16(one.encoding), one.fits()};
    });
    if (decodings.size() == 1 || decodings[0].encoding == Encoding::Utf8) {
        return decodings[0].encoding;
    }
    // uchardet names a Chinese set only after five common characters. Repeated, one is enough.
    const std::optional<Encoding> detected = detected_encoding(sample, clues.is_mostly_gb ? 2 : 5);
    // Windows-1252 can hold nearly any bytes, so that it does says nothing.
    keep_best(decodings, [&](const Decoding& one) {
        const bool western = one.encoding == Encoding::Windows1252;
        return std::tuple{one.spells_words(),
                          western && one.encoding == detected && !clues.is_mostly_gb, !western,
                          sample.size() - one.bad, one.encoding == detected};
    });
    return decodings[0].encoding;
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
    for (const Encoding encoding :
         {Encoding::Utf8, Encoding::Gb18030, Encoding::Big5, Encoding::Windows1252}) {
        if (sample.starts_with(label_value(encoding))) {
            return encoding;
        }
    }
    return std::nullopt;
}

Encoding guess_encoding(std::string_view sample, EncodingChoice choice, EncodingClues clues) {
    if (choice.forced && !is_utf16(*choice.forced)) {
        return *choice.forced;
    }
    const std::optional<Encoding> marked = marked_encoding(sample);
    if (choice.forced) {
        // Whoever says "utf-16" leaves the byte order to the mark.
        return marked && is_utf16(*marked) ? *marked : *choice.forced;
    }
    if (marked && !clues.is_mostly_gb) {
        return *marked;
    }
    const auto is_unicode = [](Encoding one) { return one == Encoding::Utf8 || is_utf16(one); };
    const bool has_preference = choice.preferred && !is_unicode(*choice.preferred);
    const std::optional<Encoding> labelled = labelled_encoding(sample);
    const Encoding guess =
        labelled ? *labelled
                 : unmarked_encoding(sample, clues, has_preference || clues.is_mostly_gb);
    return has_preference && !is_unicode(guess) ? *choice.preferred : guess;
}

}  // namespace chuhe
