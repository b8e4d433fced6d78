#include "records/encoding/text_stream.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/notation/characters.h"

namespace chuhe {
namespace {

/// What a web page or an XML file says of itself, if that is Chinese. Pages that claim to be
/// Western are often wrong.
std::optional<Encoding> declared_encoding(std::string_view text) {
    for (const std::string_view key : {"charset=", "CHARSET=", "encoding="}) {
        Scanner value{text.substr(std::min(text.find(key), text.size()))};
        if (value.take(U"charset=") || value.take(U"encoding=")) {
            value.take(U"\"");
            if (value.take(U"gb")) {
                return Encoding::Gb18030;
            }
            return value.take(U"big5") ? std::optional{Encoding::Big5} : std::nullopt;
        }
    }
    return std::nullopt;
}

}  // namespace

bool read_block(std::istream& input, std::string& bytes, std::size_t most) {
    const std::size_t before = bytes.size();
    bytes.resize(before + std::min(most, kBlock));
    input.read(&bytes[before], static_cast<std::streamsize>(bytes.size() - before));
    bytes.resize(before + static_cast<std::size_t>(input.gcount()));
    if (input.bad()) {
        refuse("reading it failed");
    }
    return bytes.size() > before;
}

void TextStream::fill(std::size_t size) {
    text_.erase(0, std::exchange(offset_, 0));
    std::string decoded;
    while (text_.size() < size && !ended_) {
        ended_ = !read_block(input_, bytes_);
        if (!codec_) {
            choose_encoding();
        }
        decoded.clear();
        if (codec_) {
            bytes_.erase(0, bytes_.size() - codec_->decode(bytes_, decoded));
        } else {
            decoded.swap(bytes_);
        }
        if (ended_ && !bytes_.empty()) {
            append_utf8(decoded, kReplacementCharacter);
        }
        // Files that were joined can change their encoding on the way.
        if (codec_ && codec_->encoding() == Encoding::Utf8 && codec_->replaced() > 0 &&
            !choice_.forced) {
            const auto lines =
                std::ranges::count(text_ + decoded.substr(0, decoded.find("\uFFFD")), '\n');
            throw UnknownEncoding{
                at_line(line_ + static_cast<std::size_t>(lines),
                        "it starts as UTF-8, but here it is damaged or has another encoding")};
        }
        append_lines(decoded);
    }
}

void TextStream::choose_encoding() {
    if (!choice_.forced && std::ranges::all_of(bytes_, is_ascii)) {
        plain_block_ = bytes_;
        return;
    }
    // The first other byte may be the last of its block.
    read_block(input_, bytes_);
    const std::string sample = std::exchange(plain_block_, {}) + bytes_;
    codec_.emplace(encoding_of(sample, choice_, declared_encoding(sample)));
}

void TextStream::append_lines(std::string_view decoded) {
    // Carriage returns before a line feed go. Any others end lines themselves.
    while (!decoded.empty()) {
        if (decoded[0] == '\r') {
            ++pending_returns_;
            decoded.remove_prefix(1);
            continue;
        }
        constexpr std::size_t kMostEmptyLines = 1000;
        const std::size_t returns = std::min(std::exchange(pending_returns_, 0), kMostEmptyLines);
        text_.append(decoded[0] == '\n' ? 0 : returns, '\n');
        const std::string_view run = decoded.substr(0, decoded.find('\r'));
        text_ += run;
        decoded.remove_prefix(run.size());
    }
}

std::string_view TextStream::peek_line() {
    std::string_view text = peek();
    if (text.find('\n') == std::string_view::npos) {
        text = peek(std::size_t{1} << 14);
    }
    if (text.find('\n') == std::string_view::npos) {
        text = peek(kLongestText + 1);
    }
    return text.substr(0, text.find('\n'));
}

void TextStream::skip(std::size_t size) {
    for (const char byte : std::string_view{text_}.substr(offset_, size)) {
        line_ += byte == '\n' ? 1U : 0U;
    }
    offset_ += size;
}

void TextStream::skip_to_line_end() {
    for (std::string_view text = peek(); !text.empty() && text[0] != '\n'; text = peek()) {
        offset_ += std::min(text.find('\n'), text.size());
    }
}

std::string TextStream::take_line() {
    std::string text{peek_line()};
    skip_to_line_end();
    skip(peek().empty() ? 0 : 1);
    return text;
}

std::optional<std::string> TextStream::take_warning() {
    if (codec_ && codec_->replaced() > 0 && !std::exchange(warned_of_bytes_, true)) {
        return fmt::format("some bytes are not {}, and were read as U+FFFD",
                           name_of(codec_->encoding()));
    }
    return std::nullopt;
}

std::string at_line(std::size_t line, std::string_view cause) {
    return line == 0 ? std::string{cause} : fmt::format("line {}: {}", line, cause);
}

}  // namespace chuhe
