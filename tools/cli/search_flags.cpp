#include "tools/cli/search_flags.h"

#include <fmt/format.h>

#include <limits>

namespace chuhe::cli {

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

std::string describe(Score score) {
    if (const std::optional<int> moves = score.moves_to_mate()) {
        return *moves > 0 ? fmt::format("mate in {}", *moves) : fmt::format("mated in {}", -*moves);
    }
    if (score.is_decisive()) {
        return score.is_win() ? "wins by rule" : "loses by rule";
    }
    return fmt::format("{:+}", score.points());
}

}  // namespace chuhe::cli
