// Reads games in any format and encoding, both told from the content.
#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "records/encoding/encoding.h"
#include "records/game_tree.h"

namespace chuhe {

struct ReadOptions {
    /// What messages call the input, such as its path. May be empty.
    std::string name{};
    EncodingChoice encoding{};
    /// Lines of bare moves may be legal both as one game and as a game each. This picks the latter.
    bool prefer_game_per_line = false;
};

/// One game of an input, good or bad.
struct Reading {
    /// After an error: what could be saved, if anything.
    std::optional<GameTree> game{};
    /// Empty for a good game. It names the input, the line or ply, and the cause.
    std::string error{};
    std::vector<std::string> warnings{};
    /// Whether the error is that the whole input holds no game.
    bool found_nothing = false;
    /// Whether that is because its format, which the error names, is not read.
    bool is_unread_format = false;
    /// Whether the error is that this is a page of a book, with no moves and no possible position.
    bool is_page = false;
    /// Whether the error is that the encoding cannot be told, so that naming it would help.
    bool needs_encoding = false;
    /// The doubtful words that such an error quotes, if it does.
    std::vector<Decoding> decodings{};

    [[nodiscard]] bool is_good() const { return error.empty(); }
    /// The first fault is the one that is told.
    void fail(std::string cause) { error = is_good() ? std::move(cause) : error; }
};

/// Streams PGN, WXF text, lists of moves or positions, DhtmlXQ, XQF, CBR, CBL or CBF, game by game.
class GameReader {
public:
    /// `input` must outlive the reader, and be in binary mode.
    explicit GameReader(std::istream& input, ReadOptions options = {});

    ~GameReader();

    /// The next game, or nothing at the end. A bad game does not end the input. An input that holds
    /// no game, or cannot be read, gives one bad Reading.
    [[nodiscard]] std::optional<Reading> next();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Opens a file for GameReader. Throws InputError with the path and the cause.
[[nodiscard]] std::ifstream open_input(const std::filesystem::path& path);

/// The moves of the game with this number, from 1, in a file. Throws InputError if it is bad or
/// missing.
[[nodiscard]] Game read_game(const std::filesystem::path& path, std::size_t number = 1);

}  // namespace chuhe
