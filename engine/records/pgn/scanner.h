// The first half of reading PGN: cutting a stream into games, and a game into tokens. It needs no
// board, so a bad move never hides where the next game starts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/encoding/text_stream.h"
#include "engine/records/game_tree.h"
#include "engine/records/loose_text.h"

namespace chuhe {

struct PgnToken {
    enum class Kind : std::uint8_t {
        Move,
        Mark,
        Comment,
        Open,
        Close,
        /// A word that is none of those.
        Stray,
        /// The first word of a line of them: a title or an advertisement, if no moves follow.
        Prose,
        /// Its text is the cause.
        Fault
    };

    Kind kind = Kind::Move;
    WrittenMove move{};
    Mark mark = Mark::Good;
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
    /// What a step found, if it was the end of the game.
    enum class Ending : std::uint8_t { None, Result, NextGame, EndOfText };

    struct Progress {
        std::size_t main_moves = 0;
        std::size_t depth = 0;
        std::size_t tag_bytes = 0;
        bool has_header = false;
        bool has_pgn_tags = false;
        bool has_strays = false;
        bool has_numbers = false;
        bool after_empty_line = false;
        bool inside_container = false;
        bool overflowed = false;
    };

    struct LineState {
        WordCensus census{};
        std::size_t first_token = 0;
        std::size_t main_moves_before = 0;
        /// Whether anything but blanks has been read.
        bool begun = false;
    };

    void start_game();
    Ending step();
    std::optional<Ending> read_special_line();
    Ending read_punctuation(const MoveWord& word);
    Ending read_result(const MoveWord& word);
    Ending read_tag();
    void add_tag(Tag tag);
    void read_comment(std::size_t opener, std::string_view closer, std::string_view other_closer);
    void read_bracket(std::size_t opener);
    void end_line();
    void drop_trailing_prose(Ending ending);
    void push(PgnToken token, std::string_view text);
    [[nodiscard]] bool is_only_title() const;

    TextStream* text_;
    bool wxf_container_;
    ScannedGame game_;
    Progress progress_;
    LineState line_;
};

}  // namespace chuhe
