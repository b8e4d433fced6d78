#include "engine/protocol/settings.h"

#include <algorithm>

namespace chuhe::protocol {
namespace {

constexpr std::string_view kMoveLimit = "Move Limit";
constexpr int kLargestMoveLimit = Game::kMaxPlies;

}  // namespace

std::vector<OptionSpec> common_options() {
    static const std::string usual_limit = std::to_string(Rules{}.move_limit);
    std::vector<OptionSpec> options{engine_options().begin(), engine_options().end()};
    options.push_back({.name = kMoveLimit, .default_value = usual_limit, .max = kLargestMoveLimit});
    return options;
}

std::string option_key(std::string_view name) {
    std::string key;
    for (const std::string_view word : split_words(name)) {
        for (const char letter : word) {
            key += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
    }
    return key;
}

bool set_common_option(Context& context, std::string_view name, std::string_view value) {
    const std::string key = option_key(name);
    if (key == option_key(kMoveLimit)) {
        context.rules.move_limit = read_whole(value, 0, kLargestMoveLimit, kMoveLimit);
        return true;
    }
    const auto options = engine_options();
    const auto option = std::ranges::find(
        options, key, [](const OptionSpec& spec) { return option_key(spec.name); });
    if (option == options.end()) {
        return false;
    }
    context.runner.engine().set_option(option->name, value);
    return true;
}

}  // namespace chuhe::protocol
