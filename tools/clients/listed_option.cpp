#include "tools/clients/listed_option.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "engine/options.h"
#include "support/values.h"

namespace chuhe::clients {

std::string ListedOption::checked(std::string_view value) const {
    if (type == "check") {
        return read_switch(value, name) ? "true" : "false";
    }
    if (type == "combo" && !choices.empty()) {
        return choices[read_choice(value, {choices.begin(), choices.end()}, name)];
    }
    if (type == "spin") {
        // A fraction passes, since engines that are tuned list their real numbers as spins.
        constexpr double kFar = 1e15;
        std::ignore = read_real(value, min.value_or(-kFar), max.value_or(kFar), name);
    }
    return std::string{value};
}

const ListedOption* find_listed(std::span<const ListedOption> options, std::string_view name) {
    const auto key_of = [](const ListedOption& option) { return option_key(option.name); };
    const auto found = std::ranges::find(options, option_key(name), key_of);
    return found != options.end() ? &*found : nullptr;
}

bool is_complaint(std::string line, std::string_view name, std::string_view value) {
    constexpr auto kSigns = std::to_array<std::string_view>(
        {"error",       "no such",   "unknown",  "invalid",     "illegal",   "cannot",
         "can't",       "could not", "couldn't", "unable",      "failed",    "not found",
         "not exist",   "must be",   "expected", "damaged",     "corrupt",   "missing",
         "unsupported", " is no ",   " is not ", " is neither", " is empty", "out of range",
         "ignoring",    "错误",      "失败",     "无法"});
    for (const std::string_view echo : {value, name}) {
        if (const std::size_t at = line.rfind(echo);
            echo.size() > kShortWord && at != std::string::npos) {
            line.erase(at, echo.size());
        }
    }
    std::ranges::transform(line, line.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    return std::ranges::any_of(
        kSigns, [&line](std::string_view sign) { return line.find(sign) != std::string::npos; });
}

}  // namespace chuhe::clients
