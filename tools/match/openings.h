#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game.h"
#include "engine/play/random_opening.h"
#include "records/game_tree.h"

namespace chuhe::match {

/// Which openings to take from a file.
struct OpeningFile {
    std::filesystem::path path;
    bool shuffled = false;
    /// Longer lines are cut to this.
    std::optional<std::size_t> plies{};
    /// The first one to play, from 1.
    std::size_t start = 1;

    /// Reads a path, or "file=PATH order=random plies=12 start=1". Throws InputError.
    [[nodiscard]] static OpeningFile parse(std::string_view text);
};

/// A Game is too large to keep for each line of a big book.
struct OpeningLine {
    std::string fen;
    std::vector<Move> moves;
    /// Of the position that it leads to.
    std::uint64_t key = 0;

    explicit OpeningLine(const Game& game);
    [[nodiscard]] Game game(Rules rules = {}) const;
};

/// Mixed, so that neighbouring seeds do not give the same openings a round apart.
[[nodiscard]] inline std::uint64_t seed_of_round(std::uint64_t seed, std::uint64_t number) {
    return Random{Random{seed}.next() ^ number}.next();
}

/// The main line, cut to a length.
[[nodiscard]] Game opening_of(const GameTree& record, std::optional<std::size_t> plies);

/// In the file's order. Throws InputError for a bad one, or if there are too few.
void for_each_opening(const OpeningFile& file, const std::function<void(Game)>& visit);

/// The opening of each round. It depends on the seed and the round alone, so any thread or shard
/// can ask for any round.
class Openings {
public:
    static constexpr int kUsualRandomPlies = 8;

    /// Every round begins with `start`, and then up to `random_plies` moves that are random, but
    /// leave the balance roughly as it was. Throws InputError if that game is over.
    Openings(const Game& start, int random_plies, std::uint64_t seed);
    /// The same from each opening of a file in turn. Of the lines that lead to one position, only
    /// the first is kept. Throws InputError for a bad one.
    Openings(const OpeningFile& file, Rules rules, int random_plies, std::uint64_t seed);

    /// How many lines of the file were dropped.
    [[nodiscard]] std::size_t doubles() const { return doubles_; }
    /// Whether `text` stands for these openings and the dropped ones, as in a folder of version 1.
    [[nodiscard]] bool was_with_doubles(const std::string& text) const {
        return doubles_ > 0 && text == text_with_doubles_;
    }

    [[nodiscard]] Game for_round(std::uint64_t round, OpeningMaker& maker) const;
    [[nodiscard]] Rules rules() const { return rules_; }
    /// The number of rounds after which the openings come again, if they do.
    [[nodiscard]] std::optional<std::size_t> period() const;
    /// The same text exactly when the openings are the same, wherever their file lies.
    [[nodiscard]] std::string text() const;

private:
    void add(const Game& game);

    std::vector<OpeningLine> lines_;
    Rules rules_;
    int random_plies_;
    std::uint64_t seed_;
    std::size_t doubles_ = 0;
    std::string text_with_doubles_;
};

}  // namespace chuhe::match
