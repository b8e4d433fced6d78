// A folder in which shell lines are run, as a person types them.
#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "tests/records/trees.h"
#include "tests/support/system.h"
#include "tests/tools/cli/program.h"

namespace chuhe::test {

inline constexpr std::string_view kOlderGame = "[Red \"older\"]\n1. c3c4 *\n";
inline constexpr std::string_view kShortGame = "[Red \"short\"]\n1. h2e2 h9g7 2. h0g2 i9h9 *\n";
/// Makes a game take a millisecond or so.
inline constexpr std::string_view kQuickGames = " --depth 1 --maxmoves 2 --random-plies 0";

/// It starts with all.pgn, of 100 games, and old.pgn, of one.
class Workplace : public ScratchFolder {
public:
    static constexpr std::size_t kGames = 100;

    Workplace() {
        std::string games;
        for (std::size_t game = 0; game < kGames; ++game) {
            games += kShortGame;
        }
        write("all.pgn", games);
        write("old.pgn", kOlderGame);
    }

    /// The line's input stays open, and brings nothing.
    [[nodiscard]] os::Launch launch(const std::string& line) const {
        return shell(line, *this / "");
    }

    /// Returns what it said on standard error.
    std::string run(const std::string& line, int status = 0) const {  // NOLINT(*-nodiscard)
        os::ChildProcess process{launch(line)};
        const Finished finished = finish(process);
        EXPECT_EQ(finished.ending, fmt::format("exit status {}", status)) << line << '\n'
                                                                          << finished.errors;
        return finished.errors;
    }

    /// Every file's name and content.
    [[nodiscard]] std::map<std::string, std::string> files() const {
        std::map<std::string, std::string> found;
        const std::filesystem::path root = *this / "";
        for (const auto& entry : std::filesystem::recursive_directory_iterator{root}) {
            if (const std::string name = entry.path().lexically_relative(root).generic_string();
                entry.is_regular_file()) {
                found[name] = read(name);
            }
        }
        return found;
    }

    /// The games in a file, or in all of a folder's, which must be whole.
    [[nodiscard]] std::size_t games_in(const std::string& name) const {
        std::size_t games = 0;
        for (const auto& [file, bytes] : files()) {
            if (file == name || (file.starts_with(name) && !file.ends_with(".tsv") &&
                                 std::filesystem::is_directory(*this / name))) {
                for (const Reading& reading : readings_of(bytes)) {
                    EXPECT_TRUE(reading.is_good() && reading.game->main_line().size() >= 4)
                        << file << ": " << reading.error;
                    ++games;
                }
            }
        }
        return games;
    }
};

}  // namespace chuhe::test
