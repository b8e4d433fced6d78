#pragma once

#include <cstddef>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "records/encoding/encoding.h"
#include "support/refuse.h"

namespace chuhe {

/// The longest line of a list, and the longest comment or field of a game, in bytes.
inline constexpr std::size_t kLongestText = std::size_t{1} << 20;
/// The most text, or bytes of XQF, in one game.
inline constexpr std::size_t kLargestGame = std::size_t{64} << 20;

inline constexpr std::size_t kBlock = std::size_t{1} << 15;

/// Appends up to one block of `input`. False at the end. Throws InputError if reading fails.
bool read_block(std::istream& input, std::string& bytes, std::size_t most = kBlock);

/// A window that moves over a stream, and shows it as valid UTF-8 with line feeds. Decoding comes
/// first because in GBK and Big5 the second byte of a character can be a brace or a backslash.
class TextStream {
public:
    /// `first_bytes` were already taken from `input`. A peek throws UnknownEncoding when it comes
    /// to bytes whose encoding cannot be told.
    explicit TextStream(std::istream& input, EncodingChoice choice = {},
                        std::string first_bytes = {})
        : input_{input}, choice_{choice}, bytes_{std::move(first_bytes)} {}

    /// What lies ahead: at least `size` bytes, unless the text ends sooner. Valid until the next
    /// peek.
    [[nodiscard]] std::string_view peek(std::size_t size = 512) {
        if (text_.size() - offset_ < size && !ended_) {
            fill(size);
        }
        return std::string_view{text_}.substr(offset_);
    }
    /// The rest of the line without its end. Longer than kLongestText only if it is cut off.
    [[nodiscard]] std::string_view peek_line();

    /// Moves past bytes that were peeked at.
    void skip(std::size_t size);
    /// Moves to the line feed, or the end of the text.
    void skip_to_line_end();

    /// The same as peek_line(), but it moves to the start of the next.
    [[nodiscard]] std::string take_line();

    /// From 1.
    [[nodiscard]] std::size_t line() const { return line_; }
    /// That bytes were damaged. It is given once.
    [[nodiscard]] std::optional<std::string> take_warning();

private:
    void fill(std::size_t size);
    void choose_encoding();
    void append_lines(std::string_view decoded);

    std::istream& input_;
    EncodingChoice choice_;
    /// Empty for as long as there has been only ASCII, which all the candidates share.
    std::optional<Codec> codec_;
    /// The last block of that ASCII. A label may have started there.
    std::string plain_block_;
    std::string bytes_;
    std::string text_;
    std::size_t offset_ = 0;
    std::size_t line_ = 1;
    std::size_t pending_returns_ = 0;
    bool ended_ = false;
    bool warned_of_bytes_ = false;
};

/// Such as "line 12: " and the cause. Line 0 stands for a format that has no lines.
[[nodiscard]] std::string at_line(std::size_t line, std::string_view cause);

/// As refuse(), with the line before the cause.
template <class... Values>
[[noreturn]] void refuse_at(std::size_t line, fmt::format_string<Values...> cause,
                            Values&&... values) {
    throw InputError{at_line(line, fmt::format(cause, std::forward<Values>(values)...))};
}

}  // namespace chuhe
