// The character sets that game files come in. Inside the program all text is UTF-8.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/error.h"

namespace chuhe {

enum class Encoding : std::uint8_t { Utf8, Utf16Le, Utf16Be, Gb18030, Big5, Windows1252 };

inline constexpr std::array kEncodings{Encoding::Utf8,    Encoding::Utf16Le, Encoding::Utf16Be,
                                       Encoding::Gb18030, Encoding::Big5,    Encoding::Windows1252};

[[nodiscard]] constexpr bool is_utf16(Encoding encoding) {
    return encoding == Encoding::Utf16Le || encoding == Encoding::Utf16Be;
}
[[nodiscard]] constexpr bool is_unicode(Encoding encoding) {
    return encoding == Encoding::Utf8 || is_utf16(encoding);
}

/// Such as "UTF-8" or "Big5".
[[nodiscard]] std::string_view name_of(Encoding encoding);

/// Knows the usual other names too, such as "gbk" and "cp950". Throws InputError for the rest.
[[nodiscard]] Encoding encoding_named(std::string_view name);

/// What a text in `encoding` should start with: a byte-order mark for UTF-16, and else nothing.
[[nodiscard]] std::string_view byte_order_mark(Encoding encoding);

/// Converts between UTF-8 and one encoding.
class Codec {
public:
    explicit Codec(Encoding encoding) : encoding_{encoding} {}

    [[nodiscard]] Encoding encoding() const { return encoding_; }

    /// Appends `bytes` to `text`, with U+FFFD for what is malformed. Returns the number of bytes at
    /// the end that it left, because they are only the start of a character.
    std::size_t decode(std::string_view bytes, std::string& text);
    /// Characters that the encoding lacks become references such as "&#36710;".
    [[nodiscard]] std::string encode(std::string_view text);

    /// How many characters have been replaced so far, in either direction.
    [[nodiscard]] std::size_t replaced() const { return replaced_; }

private:
    /// Appends the longest start of `input` that converts, and takes it off. False if it stopped at
    /// what cannot be converted, and not at the end or at a last character that is cut short.
    using Conversion = std::function<bool(std::string_view& input, std::string& output)>;

    /// Each system has its own, in a folder of its name.
    [[nodiscard]] static Conversion system_conversion(Encoding from, Encoding to);

    Encoding encoding_;
    Conversion decoder_;
    Conversion encoder_;
    std::size_t replaced_ = 0;
};

/// What a person has said about the encoding of an input.
struct EncodingChoice {
    /// For a text that is not Unicode, and whose encoding cannot be told.
    std::optional<Encoding> preferred{};
    /// Used whatever the content looks like.
    std::optional<Encoding> forced{};
};

/// For a caller that uses the moves and none of the names, and so need not refuse a text whose
/// encoding cannot be told. Chinese moves always tell it.
inline constexpr EncodingChoice kMovesOnly{.preferred = Encoding::Windows1252};

/// Some doubtful words, as one of the likely encodings has them.
struct Decoding {
    Encoding encoding;
    std::string text;
};

/// The refusal that only an EncodingChoice can lift.
struct UnknownEncoding : InputError {
    explicit UnknownEncoding(const std::string& cause, std::vector<Decoding> likely = {})
        : InputError{cause + "; name the encoding with --input-encoding"},
          decodings{std::move(likely)} {}

    std::vector<Decoding> decodings;
};

/// The encoding of a text of which `sample` is a part, perhaps with its last character cut.
/// `stated` is the one that its format has as a rule. Throws UnknownEncoding, which quotes the
/// first doubtful words in each likely encoding.
[[nodiscard]] Encoding encoding_of(std::string_view sample, EncodingChoice choice = {},
                                   std::optional<Encoding> stated = {});

/// A short text that is only shown, such as an engine's name, as UTF-8. In doubt it is GB18030.
[[nodiscard]] std::string text_of_bytes(std::string_view bytes);

/// Where a game's encoding could not be told, our writers put this word, and then label_value().
inline constexpr std::string_view kEncodingLabel = "ChuheEncoding";

/// The encoding's name, and a character whose bytes change if the text is saved in another one.
[[nodiscard]] std::string label_value(Encoding encoding);

/// The encoding that a label names, if the text still has it.
[[nodiscard]] std::optional<Encoding> labelled_encoding(std::string_view sample);

}  // namespace chuhe
