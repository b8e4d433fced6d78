// CBR: a header of fixed fields in UTF-16, and then the moves of one game.
#include <utility>

#include "records/ccbridge/formats.h"
#include "support/refuse.h"

namespace chuhe::ccbridge {
namespace {

/// Junk may follow the zero that ends a text.
std::string_view before_zero_unit(std::string_view bytes) {
    std::size_t size = 0;
    while (size + 1 < bytes.size() && (bytes[size] != '\0' || bytes[size + 1] != '\0')) {
        size += 2;
    }
    return bytes.substr(0, size);
}

class CbrParser {
public:
    explicit CbrParser(std::string_view bytes) : fields_{bytes} {}

    RawGame parse() && {
        record_.parse_with([&] {
            take_header();
            read_tags();
            read_start();
            read_moves();
        });
        return std::move(record_);
    }

private:
    // Offsets in version 2. Version 1 has these fields kVersionShift bytes sooner.
    static constexpr std::size_t kVersionShift = 256;
    static constexpr std::size_t kEccoAt = 2036;
    static constexpr std::size_t kKindAt = 2040;
    static constexpr std::size_t kResultAt = 2076;
    static constexpr std::size_t kSideAt = 2112;
    static constexpr std::size_t kMoveNumberAt = 2116;
    static constexpr std::size_t kBoardAt = 2120;
    static constexpr std::size_t kMovesAt = 2214;

    [[nodiscard]] std::size_t shift() const { return version_ == 1 ? kVersionShift : 0; }
    [[nodiscard]] std::string_view field(std::size_t at, std::size_t size = 1) const {
        return header_.substr(at - shift(), size);
    }

    void take_header() {
        constexpr std::size_t kVersionAt = 19;
        header_ = fields_.rest();
        const std::string_view start = fields_.take(kVersionAt + 1);
        if (!start.starts_with(kCbrSignature)) {
            refuse("the record is damaged: it lacks the signature of CBR");
        }
        version_ = number_of(start.substr(kVersionAt));
        if (version_ != 1 && version_ != 2) {
            refuse("CBR version {} is not known; 1 and 2 are read", version_);
        }
        fields_.take(kMovesAt - shift() - start.size());
    }

    void read_tags() {
        for (const TagField& text : kTagFields) {
            if (const std::size_t offset = text.offsets[version_ - 1]; offset != 0) {
                record_.add_tag(text.tag, text_of(header_.substr(offset, text.size)));
            }
        }
        const std::string_view ecco = field(kEccoAt, 4);
        Codec ascii{Encoding::Utf8};
        record_.add_tag("ECCO", record_.text_of(ecco.substr(0, ecco.find('\0')), ascii));
        set_kind(record_, number_of(field(kKindAt)));
        set_result(record_, number_of(field(kResultAt)));
        set_move_number(record_, number_of(field(kMoveNumberAt, 2)));
    }

    void read_start() {
        constexpr std::string_view kLetters = "RNBAKCPrnbakcp";
        Setup setup;
        setup.side_to_move = number_of(field(kSideAt)) == 2 ? Colour::Black : Colour::Red;
        for (std::uint32_t point = 0; point < 90; ++point) {
            const std::uint32_t code = number_of(field(kBoardAt + point));
            if (code == 0) {
                continue;
            }
            const Square square = *square_at(point % 9, point / 9);
            const std::uint32_t colour = code / 16;
            const std::uint32_t type = code % 16;
            if (colour < 1 || colour > 2 || type < 1 || type > 7) {
                refuse("the board is damaged: {:#04x} on {} is no piece", code, square.text());
            }
            setup.board[square] = *Piece::from_letter(kLetters[(7 * (colour - 1)) + type - 1]);
        }
        record_.start = setup;
    }

    std::optional<Square> take_square() {
        const std::uint32_t point = fields_.number(1);
        return version_ == 1 ? square_at(point / 16, point % 16) : square_at(point % 9, point / 9);
    }

    void read_moves() {
        constexpr std::uint32_t kEndsLine = 1;
        constexpr std::uint32_t kHasAlternative = 2;
        constexpr std::uint32_t kHasComment = 4;
        for (PlyCounter plies; !plies.is_over();) {
            const std::uint32_t flags = fields_.number(2) % 256;
            const std::optional<Square> from = take_square();
            const std::optional<Square> to = take_square();
            const bool is_root = plies.ply() == 0;
            if (!is_root) {
                record_.add_step(plies.ply(), move_between(from, to));
            }
            if ((flags & kHasComment) != 0) {
                (is_root ? record_.comment : record_.steps.back().comment) =
                    text_of(fields_.counted());
            }
            plies.pass((flags & kEndsLine) != 0, (flags & kHasAlternative) != 0);
        }
        if (fields_.rest().find_first_not_of('\0') != std::string_view::npos) {
            refuse("the record is damaged: {} bytes follow its last move", fields_.rest().size());
        }
    }

    std::string text_of(std::string_view bytes) {
        return record_.text_of(before_zero_unit(bytes), codec_);
    }

    FieldCursor fields_;
    std::string_view header_;
    std::uint32_t version_ = 0;
    Codec codec_{Encoding::Utf16Le};
    RawGame record_;
};

}  // namespace

Reading read_cbr(std::string_view bytes) {
    return bytes.size() > kLargestGame ? Reading{.error = "a game may be at most 64 MB"}
                                       : titled_reading_of(CbrParser{bytes}.parse());
}

}  // namespace chuhe::ccbridge
