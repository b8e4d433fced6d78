// The character sets that game files come in. Inside the program all text is UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace chuhe {

enum class Encoding : std::uint8_t { Utf8, Utf16Le, Utf16Be, Gb18030, Big5, Windows1252 };

[[nodiscard]] constexpr bool is_utf16(Encoding encoding) {
    return encoding == Encoding::Utf16Le || encoding == Encoding::Utf16Be;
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
    /// Settles the guess between GB18030, Big5 and Windows-1252. Unicode is still recognised.
    std::optional<Encoding> preferred{};
    /// Used whatever the content looks like.
    std::optional<Encoding> forced{};
};

}  // namespace chuhe
