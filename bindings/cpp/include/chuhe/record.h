// Part of <chuhe/chuhe.h>: games in files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chuhe/game.h"
#include "chuhe/types.h"

namespace chuhe::v1 {

/// PGN and DhtmlXQ are written in UTF-8, and may be joined into one file. XQF is written in
/// GB18030, and holds one game.
enum class Format : std::uint8_t { Pgn, Xqf, DhtmlXq };

struct Tag {
    std::string name{};
    std::string value{};

    bool operator==(const Tag&) const = default;
};

struct WrittenRecord {
    std::string bytes{};
    /// What the format could not hold, a sentence each.
    std::vector<std::string> warnings{};
};

/// A move of a record's tree. Of the moves with one parent, the first continues the line, and the
/// others start variations.
struct RecordedMove {
    /// The index of the move before it, which is lower than its own. None at the start.
    std::optional<std::size_t> parent{};
    Move move{};
    std::string comment{};
    /// A comment that comes before the first move of a variation.
    std::string preface{};
    /// PGN's numeric glyphs, up to 255: 1 to 6 are ! ? !! ?? !? ?!
    std::vector<int> marks{};

    bool operator==(const RecordedMove&) const = default;
};

/// A game with tags, comments, variations and a result.
class Record {
public:
    /// Its result is the game's verdict.
    explicit Record(const Game& game);

    Record(const Record& other);
    Record(Record&& other) noexcept;
    Record& operator=(const Record& other);
    Record& operator=(Record&& other) noexcept;
    ~Record();

    /// The main line.
    [[nodiscard]] Game game() const;
    [[nodiscard]] std::string start_fen() const;

    /// Every move, with those of the variations.
    [[nodiscard]] std::vector<RecordedMove> tree() const;
    /// Replaces them all. Throws InputError for an illegal move, or a parent that does not come
    /// first.
    void set_tree(const std::vector<RecordedMove>& moves);

    /// As recorded: most games end by resignation or agreement, and not on the board.
    [[nodiscard]] Result result() const;
    void set_result(Result result);

    /// They have their PGN names, such as Event, Red and Black.
    [[nodiscard]] std::vector<Tag> tags() const;
    /// The value of the tag with this name in any letter case, or "".
    [[nodiscard]] std::string tag(std::string_view name) const;
    /// An empty value removes the tag. Throws InputError for a name that PGN cannot hold, or one
    /// that describes the moves, such as FEN or Result.
    void set_tag(std::string_view name, std::string_view value);

    /// The comment after `ply` moves of the main line; the one at 0 is about the whole game. Both
    /// throw InputError past the end.
    [[nodiscard]] std::string comment(std::size_t ply) const;
    void set_comment(std::size_t ply, std::string_view text);

    /// `notation` is for PGN.
    [[nodiscard]] WrittenRecord write(Format format, Notation notation = Notation::Iccs) const;

private:
    friend detail::Access;
    struct State;
    explicit Record(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// Streams PGN, WXF text, lists of moves or positions, DhtmlXQ, XQF, CBR, CBL or CBF, game by game.
/// The format and the encoding are told from the content.
class RecordReader {
public:
    /// `input` must be in binary mode, and outlive the reader. Messages call it `name`. A text
    /// whose encoding cannot be told is refused, unless `encoding` names it: "utf-8", "utf-16",
    /// "gb18030", "big5" or "windows-1252". Throws InputError for a name that is not known.
    explicit RecordReader(std::istream& input, std::string_view name = {},
                          std::string_view encoding = {});
    /// Reads a file, or the files of games anywhere under a folder, in the order of their names.
    explicit RecordReader(const std::filesystem::path& path, std::string_view encoding = {});

    RecordReader(RecordReader&& other) noexcept;
    RecordReader& operator=(RecordReader&& other) noexcept;
    ~RecordReader();

    /// The next game, or nothing at the end. Throws InputError for a bad game, or an input that
    /// holds none; the call after that goes on with the next game.
    [[nodiscard]] std::optional<Record> next();
    /// What was odd about the game that next() last met, a sentence each.
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace chuhe::v1
