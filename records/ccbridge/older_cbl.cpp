// The older CBL: one body, usually packed, of games whose texts and moves are counted. Its text is
// in the code page of the machine that wrote it, which is nearly always GBK.
#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <sstream>
#include <utility>

#include "engine/notation/characters.h"
#include "records/ccbridge/formats.h"
#include "records/piece_table.h"
#include "support/refuse.h"
#include "support/utf8.h"

namespace chuhe::ccbridge {
namespace {

/// When it was made, and when it was last changed.
constexpr std::size_t kTwoDatesSize = 38;

/// A game whose texts are still the bytes of the file.
class OlderGameParser {
public:
    explicit OlderGameParser(std::string_view bytes) : fields_{bytes} {}

    RawGame parse() && {
        record_.parse_with([&] {
            read_header();
            read_moves();
        });
        return std::move(record_);
    }

private:
    void read_tags(std::initializer_list<std::string_view> names) {
        for (const std::string_view name : names) {
            record_.add_tag(name, std::string{fields_.counted()});
        }
    }

    void read_header() {
        const std::string_view pieces = fields_.take(PieceTable{}.size());
        const std::uint32_t kind = fields_.number();
        read_tags({"Event"});
        set_move_number(record_, fields_.number());
        read_tags({"Title", "Source", "Remark", "Site", "Date", "Red", "Black"});
        set_result(record_, fields_.number());
        read_tags({"Annotator", "AnnotatorContact", "Author", "AuthorContact"});
        set_kind(record_, kind);
        record_.comment = fields_.counted();
        const Colour side = fields_.number(1) == 0 ? Colour::Black : Colour::Red;
        fields_.take(kTwoDatesSize);

        PieceTable table;
        for (std::size_t slot = 0; slot < table.size(); ++slot) {
            // Here alone, columns and rows count from 1.
            const std::uint32_t point = number_of(pieces.substr(slot, 1));
            table[slot] = square_at((point / 16) - 1, (point % 16) - 1);
            if (point != 0 && !table[slot]) {
                refuse("the board is damaged: {:#04x} is no point", point);
            }
        }
        record_.start = Setup{.board = board_of(table), .side_to_move = side};
    }

    std::optional<Square> take_square() {
        const std::uint32_t point = fields_.number(1);
        return square_at(point / 16, point % 16);
    }

    void read_moves() {
        for (std::uint32_t left = fields_.number(); left > 0; --left) {
            const std::uint32_t ply = fields_.number(2);
            const std::optional<Square> from = take_square();
            const std::optional<Square> to = take_square();
            fields_.take(2);
            record_.add_step(ply, move_between(from, to));
        }
        for (RawStep& step : record_.steps) {
            step.comment =
                fields_.take(std::min(fields_.rest().find("\r\n"), fields_.rest().size()));
            fields_.take(2);
        }
        if (!fields_.rest().empty()) {
            refuse("the record is damaged: {} bytes follow its last comment",
                   fields_.rest().size());
        }
    }

    FieldCursor fields_;
    RawGame record_;
};

/// The checksum comes last, so a packed body is unpacked whole before any of its games is given.
std::string unpacked(ByteStream& bytes, std::size_t size) {
    constexpr std::size_t kLargestUnpacked = std::size_t{256} << 20;
    if (size > kLargestUnpacked) {
        refuse("a packed library may unpack to at most 256 MB, and this one states {} bytes", size);
    }
    // A false size must not cost memory, and zlib shrinks nothing by more than this.
    constexpr std::size_t kBestRatio = 1032;
    const std::string packed = bytes.take(2 * kLargestUnpacked);
    std::string body(std::min(size, kBestRatio * packed.size()), '\0');
    auto length = static_cast<uLongf>(body.size());
    if (uncompress(reinterpret_cast<Bytef*>(body.data()), &length,
                   reinterpret_cast<const Bytef*>(packed.data()),
                   static_cast<uLong>(packed.size())) != Z_OK ||
        length != size) {
        refuse("the library's packed data is damaged or cut short");
    }
    return body;
}

class OlderLibrary {
public:
    OlderLibrary(ByteStream bytes, EncodingChoice encoding)
        : encoding_{encoding}, body_{std::move(bytes)} {
        const std::string header = body_.take(kOlderCblSignature.size() + 8);
        FieldCursor fields{header};
        fields.take(kOlderCblSignature.size());
        const bool is_packed = fields.number() != 0;
        bytes_left_ = fields.number();
        if (is_packed) {
            unpacked_.str(unpacked(body_, bytes_left_));
            body_ = {unpacked_, ""};
        }
    }

    std::optional<Reading> next() {
        try {
            if (!games_) {
                read_preface();
            }
            if (games_read_ == *games_) {
                if (!body_.take(1).empty() || bytes_left_ > 0) {
                    refuse("it does not end where its header says");
                }
                return std::nullopt;
            }
            RawGame record = read_game();
            ++games_read_;
            return titled_reading_of(std::move(record));
        } catch (const InputError& error) {
            refuse(
                "the library cannot be read {}: {}",
                games_ ? fmt::format("after {} of its {} records", games_read_, *games_) : "at all",
                error.what());
        }
    }

private:
    std::string take(std::size_t size) {
        if (size > std::min(bytes_left_, kLargestGame)) {
            refuse("it gives {} bytes, a false length or more than 64 MB", size);
        }
        std::string bytes = body_.take(size);
        if (bytes.size() < size) {
            refuse("it is cut short");
        }
        bytes_left_ -= size;
        return bytes;
    }

    /// The library's own texts belong to no game, but help to tell the encoding.
    void read_preface() {
        const auto read_text = [this] { add_to_sample(take(number_of(take(4)))); };
        constexpr int kTextsBeforeDates = 5;
        for (int text = 0; text < kTextsBeforeDates; ++text) {
            read_text();
        }
        take(kTwoDatesSize);
        const std::uint32_t games = number_of(take(4));
        read_text();
        games_ = games;
    }

    RawGame read_game() {
        // The size counts its own four bytes.
        RawGame record = OlderGameParser{take(number_of(take(4)) - 4)}.parse();
        try {
            decode(record);
        } catch (const InputError& error) {
            return {.error = error.what()};
        }
        return record;
    }

    /// One title is little to go by, so the guess is made again until there is enough text.
    void add_to_sample(std::string_view text) {
        constexpr std::size_t kEnough = 4096;
        if (sample_.size() < kEnough && !std::ranges::all_of(text, is_ascii)) {
            sample_.append(text.substr(0, kEnough)).append("\n");
            codec_.reset();
        }
    }

    void decode(RawGame& record) {
        const std::vector<std::string*> texts = record.texts();
        for (const std::string* text : texts) {
            add_to_sample(*text);
        }
        if (!codec_) {
            codec_.emplace(encoding_of(sample_, encoding_, Encoding::Gb18030));
        }
        for (std::size_t index = 0; index < texts.size(); ++index) {
            std::string& text = *texts[index];
            // Decoding comes first, because the second byte of a character can be a bar.
            text = record.text_of(text, *codec_);
            if (index >= record.tags.size()) {
                text = replaced(text, "||", "\n");
            }
        }
    }

    EncodingChoice encoding_;
    std::istringstream unpacked_;
    ByteStream body_;
    std::size_t bytes_left_ = 0;
    std::optional<std::uint32_t> games_;
    std::uint32_t games_read_ = 0;
    std::string sample_;
    std::optional<Codec> codec_;
};

}  // namespace

GameSource older_cbl_source(ByteStream bytes, EncodingChoice encoding) {
    return [library = std::make_shared<OlderLibrary>(std::move(bytes), encoding)] {
        return library->next();
    };
}

}  // namespace chuhe::ccbridge
