// What the tests and the fuzzers of the records share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "records/reader.h"
#include "records/writer.h"
#include "support/error.h"

namespace chuhe::test {

/// Every move in the order of a walk, with its ply and comment: equal for equal trees.
inline std::string outline(const GameTree& game, bool with_marks = true) {
    std::string text = to_fen(game.start()) + " " + std::string{name_of(game.result())};
    for (std::vector pending{GameTree::kRoot}; !pending.empty();) {
        const GameTree::Node node = pending.back();
        pending.pop_back();
        const Notes& notes = game.notes(node);
        text += "\n" + std::to_string(game.ply(node)) + " " + game.move(node).text();
        std::string comment = notes.preface + (with_marks ? "|" : "");
        append_comment(comment, notes.comment);
        for (const Mark mark : notes.marks) {
            text += with_marks ? " " + text_of(mark) : "";
        }
        text += " <" + comment + ">";
        for (const auto link : {game.alternative(node), game.next(node)}) {
            if (link) {
                pending.push_back(*link);
            }
        }
    }
    return text;
}

inline std::vector<Reading> readings_of(std::string_view bytes, const ReadOptions& options = {}) {
    std::istringstream input{std::string{bytes}};
    std::vector<Reading> readings;
    for (GameReader reader{input, options}; std::optional<Reading> reading = reader.next();) {
        readings.push_back(std::move(*reading));
    }
    return readings;
}

/// Throws InputError at the first bad game.
inline std::vector<GameTree> read_games(std::string_view bytes, const ReadOptions& options = {}) {
    std::vector<GameTree> games;
    for (Reading& reading : readings_of(bytes, options)) {
        if (!reading.is_good()) {
            throw InputError{reading.error};
        }
        games.push_back(std::move(reading.game).value());
    }
    return games;
}

inline std::string joined(const Game& game) {
    std::string text;
    for (const Move move : game.moves()) {
        text += (text.empty() ? "" : " ") + move.text();
    }
    return text;
}

/// For each game its main line, or its error.
inline std::vector<std::string> lines_of(std::string_view bytes, const ReadOptions& options = {}) {
    std::vector<std::string> lines;
    for (const Reading& reading : readings_of(bytes, options)) {
        lines.push_back(reading.is_good() ? joined(reading.game->game()) : reading.error);
    }
    return lines;
}

inline std::string text_of_bytes(const std::uint8_t* data, std::size_t size) {
    return {data, data + size};
}

/// The fuzzers' property: whatever was read comes back the same from `format`.
inline void require_round_trip(const Reading& reading, Format format, Notation notation) {
    if (!reading.game) {
        return;
    }
    const WriteOptions options{.format = format, .notation = notation, .encoding = Encoding::Utf8};
    const std::vector<GameTree> again = read_games(GameWriter{options}.write(*reading.game).bytes,
                                                   {.encoding = {.forced = Encoding::Utf8}});
    const bool whole = format == Format::Pgn;
    if (again.size() != 1 || outline(again[0], whole) != outline(*reading.game, whole)) {
        std::abort();
    }
}

}  // namespace chuhe::test
