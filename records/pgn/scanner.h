// The first half of reading PGN: cutting a stream into games, and a game into tokens. It needs no
// board, so a bad move never hides where the next game starts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/notation/words.h"
#include "records/encoding/text_stream.h"
#include "records/game_tree.h"
#include "records/line_shape.h"
#include "records/pgn/prose.h"

namespace chuhe {

struct PgnToken {
    enum class Kind : std::uint8_t {
        Move,
        Number,
        Mark,
        Comment,
        Open,
        Close,
        /// A word that is none of those.
        Stray,
        /// Its text is the cause.
        Fault
    };

    Kind kind = Kind::Move;
    WrittenMove move{};
    /// As in MoveWord.
    bool is_reply = false;
    int number = 0;
    std::uint32_t offset = 0;
    std::uint32_t length = 0;
    std::size_t line = 0;
};

struct ScannedGame {
    std::vector<Tag> tags;
    std::size_t fen_line = 0;
    std::vector<PgnToken> tokens;
    /// The texts of the tokens.
    std::string text;
    Result result = Result::Ongoing;
    std::vector<std::string> warnings;

    [[nodiscard]] std::string_view text_of(const PgnToken& token) const {
        return std::string_view{text}.substr(token.offset, token.length);
    }
};

class PgnScanner {
public:
    PgnScanner(TextStream& text, bool wxf_container)
        : text_{&text}, wxf_container_{wxf_container} {}

    /// The next game, valid until the next call, or null at the end.
    [[nodiscard]] const ScannedGame* next();

private:
    /// What a step found.
    enum class Ending : std::uint8_t { None, NextGame, EndOfText };

    struct Progress {
        std::size_t main_moves = 0;
        /// Stray words that look like moves, and those that do not.
        std::size_t slips = 0;
        std::size_t foreign_words = 0;
        std::size_t depth = 0;
        std::size_t tag_bytes = 0;
        /// Tags, a FEN, or the WXF container.
        bool has_header = false;
        bool has_pgn_tags = false;
        bool has_title = false;
        bool has_numbers = false;
        bool after_empty_line = false;
        bool inside_container = false;
        /// Whether its result, or the end of its container, has come after the moves.
        bool is_over = false;
        bool overflowed = false;

        [[nodiscard]] bool is_past_header() const { return main_moves > 0 || is_over; }
        [[nodiscard]] bool has_strays() const { return slips + foreign_words > 0; }
        /// Tags and the container allow no prose among or above the moves.
        [[nodiscard]] bool is_bare() const { return !has_pgn_tags && !inside_container; }
    };

    void start_game();
    Ending step();
    std::optional<Ending> start_line();
    std::optional<Ending> read_fen_line(std::string_view line);
    bool read_prose(std::string_view line, const LineShape& shape);
    [[nodiscard]] bool starts_next_game(const LineShape& shape) const;
    Ending read_punctuation(const MoveWord& word);
    Ending read_tag();
    void add_tag(Tag tag, std::vector<Tag>& tags);
    void add_result(Result result);
    void read_comment(std::size_t opener, std::string_view closer, std::string_view other_closer);
    void read_line_comment();
    void read_bracket(std::size_t opener);
    void read_stray(const MoveWord& word);
    void settle_prose();
    std::string take_labels();
    void take_prose_as_comment();
    void refuse_prose();
    void settle_last_prose(Ending ending);
    void push(PgnToken token, std::string_view text);
    void fail(std::string_view cause) { push({.kind = PgnToken::Kind::Fault}, cause); }
    /// XQStudio sets its comments between empty lines. The move numbers show that none hides a
    /// move.
    [[nodiscard]] bool may_have_comments() const {
        return progress_.is_bare() && progress_.has_numbers && progress_.main_moves > 0 &&
               !progress_.is_over;
    }
    [[nodiscard]] bool is_only_title(Ending ending) const;

    TextStream* text_;
    bool wxf_container_;
    ScannedGame game_;
    Progress progress_;
    /// The game's labelled fields, which give way to its tags.
    std::vector<Tag> labels_;
    /// It outlives a game, whose footer may be the next one's heading.
    Prose prose_;
    /// Whether anything but blanks has been read of this line, and whether the last had nothing.
    bool line_begun_ = false;
    bool follows_empty_line_ = false;
    /// Whether a move ends just here.
    bool after_move_ = false;
};

}  // namespace chuhe
