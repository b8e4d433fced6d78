// Makes CCBridge's files for the tests and the fuzzer. Its offsets are written apart from the
// readers', so that a slip in either shows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bitboard/fen.h"
#include "tests/records/trees.h"

namespace chuhe::test {

/// A buffer that cannot seek.
class Pipe : public std::streambuf {
public:
    explicit Pipe(std::string bytes) : bytes_{std::move(bytes)} {
        setg(bytes_.data(), bytes_.data(), bytes_.data() + bytes_.size());
    }

private:
    std::string bytes_;
};

inline std::vector<Reading> readings_from(std::streambuf& buffer) {
    std::istream input{&buffer};
    std::vector<Reading> readings;
    for (GameReader reader{input}; std::optional<Reading> reading = reader.next();) {
        readings.push_back(std::move(*reading));
    }
    return readings;
}

struct StoredMove {
    std::size_t ply;
    /// Column and row, twice, as in "77-47".
    std::string points;
    std::string comment{};
};

struct StoredGame {
    std::string title{};
    /// In the order of a walk of the tree.
    std::vector<StoredMove> moves{};
    std::string comment{};
    /// The board of a FEN.
    std::string board{kStartFen.substr(0, kStartFen.find(' '))};
    bool black_first = false;
    std::size_t move_number = 1;
    std::size_t result = 0;
    std::string red{};
};

inline std::string little_endian(std::size_t number, std::size_t size = 4) {
    std::string bytes;
    for (; bytes.size() < size; number /= 256) {
        bytes += static_cast<char>(number % 256);
    }
    return bytes;
}

inline std::string counted(const std::string& bytes) {
    return little_endian(bytes.size()) + bytes;
}

inline std::string overwritten(std::string bytes, std::size_t at, std::string_view part) {
    return bytes.replace(at, part.size(), part);
}

inline std::string utf16(std::string_view text) {
    return Codec{Encoding::Utf16Le}.encode(text);
}

/// A letter or a blank for each point, row by row.
inline std::string points_of(std::string_view board) {
    std::string points;
    for (const char letter : board) {
        if (letter >= '1' && letter <= '9') {
            points.append(static_cast<std::size_t>(letter - '0'), ' ');
        } else if (letter != '/') {
            points += letter;
        }
    }
    return points;
}

inline bool ends_line(const StoredGame& game, std::size_t index) {
    return index + 1 == game.moves.size() || game.moves[index + 1].ply <= game.moves[index].ply;
}

inline bool has_alternative(const StoredGame& game, std::size_t index) {
    for (std::size_t later = index + 1; later < game.moves.size(); ++later) {
        if (game.moves[later].ply <= game.moves[index].ply) {
            return game.moves[later].ply == game.moves[index].ply;
        }
    }
    return false;
}

inline std::string packed_points(const StoredMove& move, int per_column, int per_row) {
    const auto point = [&](std::size_t at) {
        return static_cast<char>(((move.points[at] - '0') * per_column) +
                                 ((move.points[at + 1] - '0') * per_row));
    };
    return {point(0), point(3)};
}

inline std::string cbr_of(const StoredGame& game, int version = 2) {
    std::string bytes(version == 1 ? 1958 : 2214, '\0');
    const auto put = [&](std::size_t in_first, std::size_t in_second, std::string_view part) {
        bytes.replace(version == 1 ? in_first : in_second, part.size(), part);
    };
    put(0, 0, "CCBridge Record");
    bytes[19] = static_cast<char>(version);
    put(52, 180, utf16(game.title) + little_endian(0, 2) + "junk");
    put(948, 1076, utf16(game.red));
    put(1820, 2076, little_endian(game.result, 1));
    put(1856, 2112, game.black_first ? "\2" : "\1");
    put(1860, 2116, little_endian(game.move_number, 2));
    std::string board = points_of(game.board);
    for (char& point : board) {
        const std::size_t code = std::string_view{".RNBAKCP.........rnbakcp"}.find(point);
        point = point == ' ' ? '\0' : static_cast<char>(0x10 + code);
    }
    put(1864, 2120, board);
    const auto add = [&](std::size_t flags, const std::string& points, const std::string& comment) {
        bytes += little_endian(flags + (comment.empty() ? 0 : 4), 1) + "\x07" + points;
        bytes += comment.empty() ? "" : counted(utf16(comment));
    };
    add(game.moves.empty() ? 1 : 0, little_endian(0, 2), game.comment);
    for (std::size_t index = 0; index < game.moves.size(); ++index) {
        const StoredMove& move = game.moves[index];
        add((ends_line(game, index) ? 1U : 0U) + (has_alternative(game, index) ? 2U : 0U),
            version == 1 ? packed_points(move, 16, 1) : packed_points(move, 1, 9), move.comment);
    }
    return bytes;
}

inline constexpr std::size_t kCblIndexAt = 66'624;

struct Slot {
    std::string record;
    std::size_t order = 0;
    std::size_t state = 7;
};

/// With two unused slots at the end of the index.
inline std::string cbl_of(const std::vector<Slot>& slots) {
    constexpr std::size_t kSlotSize = 276;
    std::string bytes = overwritten(std::string(kCblIndexAt, '\0'), 0, "CCBridgeLibrary");
    bytes[16] = 3;
    bytes.replace(60, 4, little_endian(slots.size() + 2));
    std::string records;
    for (const Slot& slot : slots) {
        const std::size_t blocks = (slot.record.size() + 4095) / 4096;
        bytes += overwritten(std::string(kSlotSize, '\0'), 0,
                             little_endian(slot.state) + little_endian(slot.order) +
                                 little_endian(blocks) + little_endian(slot.record.size()));
        records += overwritten(std::string(4096 * blocks, 'x'), 0, slot.record);
    }
    return bytes.append(2 * kSlotSize, '\0') + records;
}

inline std::string older_game_of(const StoredGame& game, Encoding encoding = Encoding::Gb18030) {
    Codec codec{encoding};
    const auto comment_of = [&codec](std::string text) {
        for (std::size_t at = 0; (at = text.find("\r\n")) != std::string::npos;) {
            text.replace(at, 2, "||");
        }
        return codec.encode(text);
    };
    const auto no_texts = [](std::size_t count) { return std::string(4 * count, '\0'); };
    std::string bytes;
    std::string points = points_of(game.board);
    for (const char letter : std::string_view{"RNBAKABNRCCPPPPPrnbakabnrccppppp"}) {
        const std::size_t at = points.find(letter);
        if (at == std::string::npos) {
            bytes += '\0';
        } else {
            bytes += static_cast<char>((((at % 9) + 1) * 16) + (at / 9) + 1);
            points[at] = ' ';
        }
    }
    bytes += little_endian(0) + no_texts(1) + little_endian(game.move_number) +
             counted(codec.encode(game.title)) + no_texts(4) + counted(codec.encode(game.red)) +
             no_texts(1) + little_endian(game.result) + no_texts(4) +
             counted(comment_of(game.comment)) + little_endian(game.black_first ? 0 : 1, 1) +
             std::string(38, ' ') + little_endian(game.moves.size());
    for (const StoredMove& move : game.moves) {
        bytes += little_endian(move.ply, 2) + packed_points(move, 16, 1) + "xx";
    }
    for (const StoredMove& move : game.moves) {
        bytes += comment_of(move.comment) + "\r\n";
    }
    return little_endian(bytes.size() + 4) + bytes;
}

/// Not packed.
inline std::string older_cbl_of(const std::vector<std::string>& games) {
    std::string body = counted("Club") + std::string(16, '\0') + std::string(38, ' ') +
                       little_endian(games.size()) + counted("");
    for (const std::string& game : games) {
        body += game;
    }
    return "CCBridge" + little_endian(0x15) + little_endian(0) + counted(body);
}

inline std::string cbf_of(const StoredGame& game) {
    const auto element = [](const std::string& attributes, const std::string& comment) {
        return "  <Move value=" + attributes +
               (comment.empty() ? " />\r\n" : "><![CDATA[" + comment + "]]></Move>\r\n");
    };
    std::string text =
        "\xEF\xBB\xBF<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n"
        "<ChineseChessRecord Version=\"1.0\">\r\n <Head>\r\n  <Name>" +
        game.title + "</Name>\r\n  <Site />\r\n  <Red>" + game.red + "</Red>\r\n  <RecordResult>" +
        std::to_string(game.result) + "</RecordResult>\r\n  <FEN>" + game.board +
        (game.black_first ? " b" : " w") + " - - 0 " + std::to_string(game.move_number) +
        "</FEN>\r\n </Head>\r\n <MoveList>\r\n" +
        element(game.moves.empty() ? R"("00-00" end="1")" : R"("00-00")", game.comment);
    for (std::size_t index = 0; index < game.moves.size(); ++index) {
        text += element('"' + game.moves[index].points + '"' +
                            (ends_line(game, index) ? R"( end="1")" : "") +
                            (has_alternative(game, index) ? R"( branch="1")" : ""),
                        game.moves[index].comment);
    }
    return text + " </MoveList>\r\n</ChineseChessRecord>";
}

}  // namespace chuhe::test
