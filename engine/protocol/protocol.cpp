#include "engine/protocol/protocol.h"

namespace chuhe::protocol {
namespace {

constexpr std::string_view kMoveLimit = "Move Limit";

}  // namespace

std::vector<OptionSpec> common_options() {
    static const std::string usual_limit = std::to_string(Rules{}.move_limit);
    std::vector<OptionSpec> options{engine_options().begin(), engine_options().end()};
    options.push_back({.name = kMoveLimit, .default_value = usual_limit, .max = Game::kMaxPlies});
    return options;
}

bool set_common_option(Context& context, std::string_view name, std::string_view value) {
    const OptionSpec* const option = find_option(name);
    if (option != nullptr) {
        context.runner.engine().set_option(option->name, value);
    } else if (option_key(name) == option_key(kMoveLimit)) {
        context.rules.move_limit = read_whole<int>(value, 0, Game::kMaxPlies, kMoveLimit);
    } else {
        return false;
    }
    return true;
}

}  // namespace chuhe::protocol
