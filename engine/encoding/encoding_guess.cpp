// No game file declares its encoding. Validity tells UTF-8 from the rest, but most Big5 is valid
// GBK too, so those are told apart by which reading looks more like a game's text.
#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "engine/encoding/encoding.h"
#include "engine/notation/characters.h"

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

/// Without a mark, UTF-16 shows in the zero half of each digit and blank.
std::optional<Encoding> unmarked_utf16(std::string_view sample) {
    std::array<std::size_t, 2> zeros{};
    for (std::size_t at = 0; at < sample.size(); ++at) {
        zeros[at % 2] += sample[at] == '\0' ? 1U : 0U;
    }
    const auto [fewer, more] = std::ranges::minmax(zeros);
    if (more < 2 || more < sample.size() / 16 || more < 2 * fewer) {
        return std::nullopt;
    }
    return zeros[0] == more ? Encoding::Utf16Be : Encoding::Utf16Le;
}

/// A few bad bytes are forgiven. `needs_chinese` rules out a short GBK name that is valid by
/// chance.
bool looks_like_utf8(std::string_view sample, bool needs_chinese) {
    std::size_t good = 0;
    std::size_t bad = 0;
    bool has_chinese = false;
    while (!sample.empty()) {
        const Character character = first_character(sample);
        if (character.is_malformed() && good > 0 && sample.size() < 4) {
            break;
        }
        good += character.length > 1 ? 1U : 0U;
        bad += character.is_malformed() ? 1U : 0U;
        has_chinese |= character.length > 2;
        sample.remove_prefix(character.length);
    }
    return good >= 4 * bad && (has_chinese || !needs_chinese || good == 0);
}

/// Both double-byte sets keep their everyday characters in one range, and the rare ones in another.
int rate_pair(Encoding encoding, unsigned lead, unsigned trail) {
    if (encoding == Encoding::Big5) {
        return lead <= 0xC6 ? 2 : 0;
    }
    if (trail < 0xA1) {
        return 0;
    }
    const bool everyday = (lead >= 0xB0 && lead <= 0xD7) || lead == 0xA1 || lead == 0xA3;
    return everyday ? 2 : static_cast<int>(lead > 0xD7);
}

int rate_bytes(Encoding encoding, std::string_view sample) {
    const auto byte = [sample](std::size_t at) -> unsigned {
        return at < sample.size() ? static_cast<unsigned char>(sample[at]) : 0U;
    };
    int rating = 0;
    for (std::size_t at = 0; at < sample.size(); ++at) {
        if (byte(at) < 0x80) {
            continue;
        }
        if (encoding == Encoding::Windows1252) {
            // Accents stand alone among plain letters.
            const bool alone = byte(at - 1) < 0x80 && byte(at + 1) < 0x80;
            rating += alone && is_ascii_letter(byte(at - 1)) ? 2 : static_cast<int>(alone);
        } else {
            rating += rate_pair(encoding, byte(at), byte(at + 1));
            ++at;
        }
    }
    return rating;
}

int rate(Encoding encoding, std::string_view sample) {
    // The words of moves, of tags and of comments, and the commonest surnames.
    constexpr std::u32string_view kFamiliar =
        U"进進退平车車马馬炮砲兵卒仕士相象帅帥将將前后後一二三四五六七八九１２３４５６７８９"
        U"红紅黑胜勝负負和棋局先手赛賽杯盃第年月日国國大中对對方着著变變的是不有，。"
        U"王李张張刘劉陈陳杨楊赵趙黄黃吴吳许許吕呂胡林郑鄭孙孫徐洪谢謝蒋蔣";
    Codec codec{encoding};
    std::string text;
    codec.decode(sample, text);
    int rating = rate_bytes(encoding, sample) - (6 * static_cast<int>(codec.replaced()));
    for (std::string_view rest = text; !rest.empty();) {
        const Character character = first_character(rest);
        if (character.length > 2 && kFamiliar.find(character.code) != std::u32string_view::npos) {
            rating += 4;
        }
        rest.remove_prefix(character.length);
    }
    return rating;
}

/// The first runs of other than ASCII, each with a byte either side. The rest says nothing more.
std::string evidence_in(std::string_view sample) {
    constexpr std::size_t kEnough = 4096;
    const auto is_high = [sample](std::size_t at) {
        return at < sample.size() && static_cast<unsigned char>(sample[at]) >= 0x80;
    };
    std::string evidence;
    for (std::size_t at = 0; at < sample.size() && evidence.size() < kEnough; ++at) {
        if (is_high(at - 1) || is_high(at) || is_high(at + 1)) {
            evidence += sample[at];
        }
    }
    return evidence;
}

}  // namespace

Encoding guess_encoding(std::string_view sample, EncodingChoice choice,
                        std::optional<Encoding> usual) {
    const std::optional<Encoding> marked = marked_encoding(sample);
    if (choice.forced) {
        // Whoever says "utf-16" leaves the byte order to the mark.
        return is_utf16(*choice.forced) && marked && is_utf16(*marked) ? *marked : *choice.forced;
    }
    if (const auto unicode = marked ? marked : unmarked_utf16(sample); unicode && !usual) {
        return *unicode;
    }
    const std::string evidence = evidence_in(sample);
    const bool has_preference =
        choice.preferred && choice.preferred != Encoding::Utf8 && !is_utf16(*choice.preferred);
    if (looks_like_utf8(evidence, has_preference || usual)) {
        return Encoding::Utf8;
    }
    if (has_preference) {
        return *choice.preferred;
    }
    constexpr int kHeadStart = 12;
    constexpr std::array kCandidates{Encoding::Gb18030, Encoding::Big5, Encoding::Windows1252};
    std::array<int, kCandidates.size()> ratings{};
    std::ranges::transform(kCandidates, ratings.begin(), [&](Encoding encoding) {
        return rate(encoding, evidence) + (encoding == usual ? kHeadStart : 0);
    });
    return kCandidates[static_cast<std::size_t>(std::ranges::max_element(ratings) -
                                                ratings.begin())];
}

}  // namespace chuhe
