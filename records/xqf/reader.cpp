#include <algorithm>
#include <optional>
#include <utility>

#include "records/byte_stream.h"
#include "records/encoding/escapes.h"
#include "records/encoding/text_stream.h"
#include "records/piece_table.h"
#include "records/raw_game.h"
#include "records/xqf/xqf.h"
#include "support/refuse.h"

namespace chuhe {
namespace {

std::optional<Square> square_of_xqf_point(unsigned point) {
    const auto value = static_cast<int>(point % 256);
    return value < 90 ? std::optional{Square{value / 10, value % 10}} : std::nullopt;
}

class XqfReader {
public:
    explicit XqfReader(std::string bytes) : bytes_{std::move(bytes)} {
        game_.parse_with([&] {
            if (bytes_.size() < xqf::kHeaderSize) {
                refuse("the XQF header is cut short: it has {} of {} bytes", bytes_.size(),
                       xqf::kHeaderSize);
            }
            unscramble();
            read_header();
            read_records();
        });
    }

    Reading read(EncodingChoice choice) && {
        constexpr std::size_t kEnough = 8192;
        std::string sample = label_;
        for (const std::string* text : game_.texts()) {
            if (!text->empty() && sample.size() < kEnough) {
                sample.append(*text, 0, kEnough).append("\n");
            }
        }
        // Release 0.1.0 left the label off a file whose encoding shows in its texts taken twice.
        Codec codec{encoding_of(sample + "\n" + sample, choice, Encoding::Gb18030)};
        try {
            for (std::string* text : game_.texts()) {
                *text = game_.text_of(*text, codec);
                if (!label_.empty()) {
                    *text = unescaped(*text);
                }
            }
        } catch (const InputError& error) {
            return {.error = error.what()};
        }
        return reading_of(std::move(game_));
    }

private:
    [[nodiscard]] unsigned byte(std::size_t at) const {
        return static_cast<unsigned char>(bytes_[at]);
    }
    [[nodiscard]] bool is_scrambled() const {
        return byte(xqf::kVersionAt) > xqf::kLastPlainVersion;
    }

    /// Works out the keys from the header, and takes the key stream off all that follows it.
    void unscramble() {
        constexpr std::size_t kMaskAt = 0x03;
        constexpr std::size_t kSetBitsAt = 0x08;
        constexpr std::size_t kSeedsAt = 0x0C;
        constexpr std::string_view kStream = "[(C) Copyright Mr. Dong Shiwei.]";
        if (!is_scrambled()) {
            return;
        }
        const auto seed = [this](std::size_t index) { return byte(kSeedsAt + index); };
        if ((seed(0) + seed(1) + seed(2) + seed(3)) % 256 != 0) {
            refuse("the XQF header is damaged: its keys do not add up");
        }
        const auto stir = [](unsigned x, unsigned factor) {
            return ((54 * x * x) + 221) * factor % 256;
        };
        piece_key_ = stir(seed(1), seed(1));
        origin_key_ = stir(seed(2), piece_key_);
        target_key_ = stir(seed(3), origin_key_);
        comment_key_ = (((256 * seed(0)) + seed(1)) % 32000) + 767;
        for (std::size_t at = xqf::kHeaderSize; at < bytes_.size(); ++at) {
            const unsigned mask = (seed(at % 4) & byte(kMaskAt)) | byte(kSetBitsAt + (at % 4));
            const auto letter = static_cast<unsigned char>(kStream[at % kStream.size()]);
            bytes_[at] = static_cast<char>(byte(at) - (letter & mask));
        }
    }

    /// A move's continuation follows it in the file, and then its alternative.
    void read_records() {
        FieldCursor fields{std::string_view{bytes_}.substr(xqf::kHeaderSize)};
        for (PlyCounter plies; !plies.is_over();) {
            const bool is_root = plies.ply() == 0;
            // Many files without moves promise one all the same.
            if (!is_root && game_.steps.empty() && fields.rest().empty()) {
                return;
            }
            const auto from =
                square_of_xqf_point(fields.number(1) - xqf::kOriginBias - origin_key_);
            const auto to = square_of_xqf_point(fields.number(1) - xqf::kTargetBias - target_key_);
            const unsigned flags = fields.number(2);
            const bool has_comment = !is_scrambled() || (flags & 0x20U) != 0;
            const std::string_view comment =
                has_comment ? fields.take(fields.number() - comment_key_) : "";
            (is_root ? game_.comment
                     : game_.add_step(plies.ply(), move_between(from, to)).comment) = comment;
            const bool has_continuation = (flags & (is_scrambled() ? 0x80U : 0xF0U)) != 0;
            plies.pass(!has_continuation, (flags & (is_scrambled() ? 0x40U : 0x0FU)) != 0);
        }
    }

    [[nodiscard]] std::string_view raw_text(const xqf::TextField& field) const {
        const std::size_t length = std::min<std::size_t>(byte(field.offset), field.size - 1);
        const std::string_view text = std::string_view{bytes_}.substr(field.offset + 1, length);
        return text.substr(0, text.find('\0'));
    }

    void read_header() {
        constexpr unsigned kFirstRotatedVersion = 12;
        PieceTable table;
        const std::size_t turn = byte(xqf::kVersionAt) >= kFirstRotatedVersion ? piece_key_ + 1 : 0;
        for (std::size_t index = 0; index < table.size(); ++index) {
            table[(index + turn) % table.size()] =
                square_of_xqf_point(byte(xqf::kPiecesAt + index) - piece_key_);
        }
        game_.start = Setup{.board = board_of(table),
                            .side_to_move = byte(xqf::kSideAt) == 1 ? Colour::Black : Colour::Red};
        if (byte(xqf::kResultAt) < xqf::kResults.size()) {
            game_.result = xqf::kResults[byte(xqf::kResultAt)];
        }
        for (const xqf::TextField& field : xqf::kTextFields) {
            game_.add_tag(field.tag, std::string{raw_text(field)});
        }
        if (std::string label = bytes_.substr(xqf::kLabelAt, xqf::kHeaderSize - xqf::kLabelAt);
            labelled_encoding(label)) {
            label_ = std::move(label);
        }
    }

    std::string bytes_;
    std::string label_;
    unsigned piece_key_ = 0;
    unsigned origin_key_ = 0;
    unsigned target_key_ = 0;
    unsigned comment_key_ = 0;
    /// Its texts are the bytes of the file until they are decoded.
    RawGame game_;
};

}  // namespace

bool is_xqf(std::string_view bytes) {
    // A text may start with these letters too, but holds no zero.
    return bytes.starts_with("XQ") &&
           (bytes.size() < 8 ||
            bytes.substr(0, xqf::kHeaderSize).find('\0') != std::string_view::npos);
}

Reading read_xqf(std::string bytes, EncodingChoice encoding) {
    if (bytes.size() > kLargestGame) {
        return {.error = "an XQF file may be at most 64 MB"};
    }
    return XqfReader{std::move(bytes)}.read(encoding);
}

}  // namespace chuhe
