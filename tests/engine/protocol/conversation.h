// The GUI's end of a conversation, with a session in this process or with the real program.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game.h"
#include "support/text.h"

namespace chuhe::test {

using Lines = std::vector<std::string>;

/// Only a failing test waits this long.
inline constexpr std::chrono::seconds kPatience{30};

class Conversation {
public:
    Conversation() = default;
    Conversation(const Conversation&) = delete;
    Conversation& operator=(const Conversation&) = delete;
    virtual ~Conversation() = default;

    /// Sends one line or several.
    virtual void send(std::string_view lines) = 0;

    /// Sends `lines`, and returns what is said up to and including a line that starts with `last`.
    Lines exchange(std::string_view lines, std::string_view last) {
        send(lines);
        Lines heard;
        while (heard.empty() || !heard.back().starts_with(last)) {
            const std::optional<std::string> line = receive();
            if (!line) {
                ADD_FAILURE() << "no '" << last << "' after '" << lines.substr(0, 200) << "', but "
                              << testing::PrintToString(heard);
                return {""};
            }
            heard.push_back(*line);
        }
        return heard;
    }

    /// The first line that starts with `start`.
    std::string ask(std::string_view lines, std::string_view start) {
        return exchange(lines, start).back();
    }

protected:
    virtual std::optional<std::string> receive() = 0;
};

[[nodiscard]] inline bool holds(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

[[nodiscard]] inline int count_holding(const Lines& lines, std::string_view part) {
    return static_cast<int>(std::ranges::count_if(
        lines, [part](const std::string& line) { return holds(line, part); }));
}

/// The word after `key` in `line`, or an empty one.
[[nodiscard]] inline std::string word_after(std::string_view line, std::string_view key) {
    const std::vector<std::string_view> words = split_words(line);
    const auto found = std::ranges::find(words, key);
    return words.end() - found > 1 ? std::string{found[1]} : "";
}

/// Whether `move` can be played after `moves` from the start.
[[nodiscard]] inline bool is_legal_after(std::string_view moves, std::string_view move) {
    Game game;
    game.play(moves);
    return is_legal(game.position(), Move::parse(move).value_or(Move{}));
}

}  // namespace chuhe::test
