#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "bitboard/movegen.h"
#include "engine/encoding/text_stream.h"
#include "engine/records/piece_table.h"
#include "engine/records/xqf/xqf.h"
#include "support/error.h"

namespace chuhe {
namespace {

std::optional<Square> square_of_xqf_point(unsigned point) {
    const auto value = static_cast<int>(point % 256);
    return value < 90 ? std::optional{Square{value / 10, value % 10}} : std::nullopt;
}

/// One move of the tree. Its continuation follows it in the file, and then its alternative.
struct XqfRecord {
    /// Empty if a point is off the board.
    std::optional<Move> move;
    bool has_continuation = false;
    bool has_alternative = false;
    std::string_view comment;
};

class XqfReader {
public:
    explicit XqfReader(std::string bytes) : bytes_{std::move(bytes)} {}

    Reading read(EncodingChoice encoding) && {
        try {
            if (bytes_.size() < xqf::kHeaderSize) {
                throw InputError{fmt::format("the XQF header is cut short: it has {} of {} bytes",
                                             bytes_.size(), xqf::kHeaderSize)};
            }
            unscramble();
            read_records();
            choose_codec(encoding);
            read_header();
            read_tree();
        } catch (const InputError& error) {
            fail(error.what());
        }
        if (codec_ && codec_->replaced() > 0) {
            reading_.warnings.push_back(fmt::format(
                "some bytes are not {}, and were read as U+FFFD", name_of(codec_->encoding())));
        }
        return std::move(reading_);
    }

private:
    [[nodiscard]] unsigned byte(std::size_t at) const {
        return static_cast<unsigned char>(bytes_[at]);
    }
    [[nodiscard]] bool is_scrambled() const {
        return byte(xqf::kVersionAt) > xqf::kLastPlainVersion;
    }

    void fail(std::string cause) {
        if (reading_.error.empty()) {
            reading_.error = std::move(cause);
        }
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
            throw InputError{"the XQF header is damaged: its keys do not add up"};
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

    /// Takes the record at `at`, unless the file ends inside it.
    std::optional<XqfRecord> take_record(std::size_t& at) const {
        if (bytes_.size() - at < 4) {
            return std::nullopt;
        }
        const std::optional<Square> from =
            square_of_xqf_point(byte(at) - xqf::kOriginBias - origin_key_);
        const std::optional<Square> to =
            square_of_xqf_point(byte(at + 1) - xqf::kTargetBias - target_key_);
        const unsigned flags = byte(at + 2);
        XqfRecord record{.move = from && to ? std::optional{Move{*from, *to}} : std::nullopt,
                         .has_continuation = (flags & (is_scrambled() ? 0x80U : 0xF0U)) != 0,
                         .has_alternative = (flags & (is_scrambled() ? 0x40U : 0x0FU)) != 0,
                         .comment = {}};
        at += 4;
        if (is_scrambled() && (flags & 0x20U) == 0) {
            return record;
        }
        if (bytes_.size() - at < 4) {
            return std::nullopt;
        }
        const std::uint32_t length =
            (byte(at) | (byte(at + 1) << 8) | (byte(at + 2) << 16) | (byte(at + 3) << 24)) -
            comment_key_;
        at += 4;
        if (length > bytes_.size() - at) {
            return std::nullopt;
        }
        record.comment = std::string_view{bytes_}.substr(at, length);
        at += length;
        return record;
    }

    void read_records() {
        std::size_t at = xqf::kHeaderSize;
        for (std::size_t promised = 1; promised > 0; --promised) {
            // Many files without moves promise one all the same.
            if (records_.size() == 1 && at == bytes_.size()) {
                return;
            }
            if (records_.size() > GameTree::kMaxMoves) {
                throw InputError{
                    fmt::format("a game holds at most {} moves in all", GameTree::kMaxMoves)};
            }
            const std::size_t start = at;
            const std::optional<XqfRecord> record = take_record(at);
            if (!record) {
                fail(
                    fmt::format("the file is cut short, or gives a false length, in the record at "
                                "byte {}, after {} moves",
                                start, std::max<std::size_t>(records_.size(), 1) - 1));
                return;
            }
            promised += (record->has_continuation ? 1U : 0U) +
                        (record->has_alternative && !records_.empty() ? 1U : 0U);
            records_.push_back(*record);
        }
    }

    [[nodiscard]] std::string_view raw_text(const xqf::TextField& field) const {
        const std::size_t length = std::min<std::size_t>(byte(field.offset), field.size - 1);
        const std::string_view text = std::string_view{bytes_}.substr(field.offset + 1, length);
        return text.substr(0, text.find('\0'));
    }

    void choose_codec(EncodingChoice encoding) {
        constexpr std::size_t kEnough = 8192;
        std::string sample;
        for (const xqf::TextField& field : xqf::kTextFields) {
            sample.append(raw_text(field)).append("\n");
        }
        for (std::size_t index = 0; index < records_.size() && sample.size() < kEnough; ++index) {
            if (!records_[index].comment.empty()) {
                sample.append(records_[index].comment.substr(0, kEnough)).append("\n");
            }
        }
        codec_.emplace(guess_encoding(sample, encoding, {.is_mostly_gb = true}));
    }

    /// Leaves out a last character that was cut in half, and the carriage returns of line ends.
    std::string decode(std::string_view raw) {
        std::string decoded;
        codec_->decode(raw, decoded);
        std::string text;
        for (std::size_t at = 0; at < decoded.size(); ++at) {
            if (!std::string_view{decoded}.substr(at).starts_with("\r\n")) {
                text += decoded[at];
            }
        }
        return text;
    }

    void read_header() {
        constexpr unsigned kFirstRotatedVersion = 12;
        PieceTable table;
        const std::size_t turn = byte(xqf::kVersionAt) >= kFirstRotatedVersion ? piece_key_ + 1 : 0;
        for (std::size_t index = 0; index < table.size(); ++index) {
            table[(index + turn) % table.size()] =
                square_of_xqf_point(byte(xqf::kPiecesAt + index) - piece_key_);
        }
        // The byte for the side to move is often wrong, so it counts only if there are no moves.
        const Setup setup{.board = board_of(table),
                          .side_to_move = byte(xqf::kSideAt) == 1 ? Colour::Black : Colour::Red};
        GameTree& game = reading_.game.emplace(
            start_for(setup, records_.size() > 1 ? records_[1].move : std::nullopt));
        if (byte(xqf::kResultAt) < xqf::kResults.size()) {
            game.set_result(xqf::kResults[byte(xqf::kResultAt)]);
        }
        for (const xqf::TextField& field : xqf::kTextFields) {
            game.set_tag(field.tag, decode(raw_text(field)));
        }
    }

    /// The index of the last record in the continuation of the one at `index`.
    [[nodiscard]] std::size_t end_of_continuation(std::size_t index) const {
        for (std::size_t promised = records_[index].has_continuation ? 1 : 0;
             promised > 0 && index + 1 < records_.size(); --promised) {
            ++index;
            promised += (records_[index].has_continuation ? 1U : 0U) +
                        (records_[index].has_alternative ? 1U : 0U);
        }
        return index;
    }

    void read_tree() {
        struct Place {
            GameTree::Node node;
            Position position;
        };
        if (records_.empty()) {
            return;
        }
        GameTree& game = *reading_.game;
        game.notes(GameTree::kRoot).comment = decode(records_[0].comment);
        // The places that are still owed a move, the next one last.
        std::vector<Place> places{{.node = GameTree::kRoot, .position = game.start()}};
        for (std::size_t index = 1; index < records_.size(); ++index) {
            const XqfRecord& record = records_[index];
            Place place = places.back();
            if (!record.has_alternative) {
                places.pop_back();
            }
            if (!record.move || !is_legal(place.position, *record.move)) {
                fail(fmt::format("illegal move {}at ply {}: {}",
                                 record.move ? record.move->text() + " " : "",
                                 game.ply(place.node) + 1,
                                 record.move ? why_illegal(place.position, *record.move)
                                             : "it leaves the board"));
                index = end_of_continuation(index);
                continue;
            }
            place.node = game.add(place.node, place.position, *record.move);
            game.notes(place.node).comment = decode(record.comment);
            if (record.has_continuation) {
                place.position.make(*record.move);
                places.push_back(place);
            }
        }
    }

    std::string bytes_;
    unsigned piece_key_ = 0;
    unsigned origin_key_ = 0;
    unsigned target_key_ = 0;
    unsigned comment_key_ = 0;
    /// The first is the root, which has a comment but no move.
    std::vector<XqfRecord> records_;
    std::optional<Codec> codec_;
    Reading reading_;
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
