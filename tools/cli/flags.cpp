#include "tools/cli/flags.h"

#include <fmt/format.h>

#include <limits>

#include "records/reader.h"
#include "support/refuse.h"

namespace chuhe::cli {

void PositionFlags::declare(Command& command) {
    const Option fen = command.text("--fen", "FEN", fen_, "The position (default: the start)");
    const Option file =
        command.text("--game", "FILE", file_, "Take the position from a game file of any format")
            .excludes({fen});
    command
        .number("--game-number", game_number_, 1, std::numeric_limits<int>::max(),
                "Which game of that file (default: 1)")
        .needs(file);
    command
        .number("--ply", ply_, 0, Game::kMaxPlies,
                "How many of its moves to play; 0 is its start (default: all)")
        .needs(file);
    command.text("--moves", "MOVES", moves_,
                 "Moves to play from it, in any notation, such as \"h2e2 h9g7\"");
}

Game PositionFlags::game() const {
    Game game = file_ ? game_from_file() : Game::from_fen(fen_.value_or(std::string{kStartFen}));
    play_moves(game, moves_.value_or(""));
    return game;
}

Game PositionFlags::game_from_file() const {
    Game game = read_game(utf8_path(*file_), game_number_);
    if (ply_ > game.moves().size()) {
        refuse("--ply {} is past the end of {}, which has {} plies", *ply_, *file_,
               game.moves().size());
    }
    game.cut_to(ply_.value_or(Game::kMaxPlies));
    return game;
}

void LimitFlags::declare(Command& command) {
    command.number("--depth", depth, 1, kMaxSearchDepth, "Search this many plies deep");
    command.number("--nodes", nodes, 1, std::numeric_limits<std::uint64_t>::max(),
                   "Search this many nodes");
    command.number("--movetime", move_time, 1, std::numeric_limits<int>::max(),
                   "Search for this many milliseconds");
}

Limits LimitFlags::limits(Milliseconds fallback) const {
    Limits result{.depth = depth, .nodes = nodes};
    if (move_time || !given()) {
        result.move_time = move_time ? Milliseconds{*move_time} : fallback;
    }
    return result;
}

void EngineFlags::declare(Command& command) {
    declare_evaluation(command);
    command.number("--threads", threads, 1, kMaxThreads, "Search threads (default: 1)");
    command.number("--hash", hash, 1, find_option("Hash")->max,
                   "Transposition table size in MB (default: 16)");
}

void EngineFlags::declare_evaluation(Command& command) {
    const OptionSpec& option = *find_option("Eval");
    command.choice("--eval", eval, {option.choices.begin(), option.choices.end()},
                   fmt::format("The evaluation (default: {})", option.default_value));
}

std::map<std::string, std::string> EngineFlags::options() const {
    std::map<std::string, std::string> given{{"Eval", eval},
                                             {"Threads", threads ? std::to_string(*threads) : ""},
                                             {"Hash", hash ? std::to_string(*hash) : ""}};
    std::erase_if(given, [](const auto& option) { return option.second.empty(); });
    return given;
}

void EngineFlags::apply(Engine& engine) const {
    for (const auto& [name, value] : options()) {
        engine.set_option(name, value);
    }
}

}  // namespace chuhe::cli
