#include "engine/options.h"

#include <algorithm>
#include <limits>

#include "search/parameters.h"
#include "support/text.h"

namespace chuhe {

std::span<const OptionSpec> engine_options() {
    using Kind = OptionSpec::Kind;
    static const std::vector<OptionSpec> options = [] {
        std::vector<OptionSpec> all{
            {"Threads", Kind::Spin, "1", 1, kMaxThreads},
            {"Hash", Kind::Spin, "16", 1, 1 << 25},
            {"Clear Hash", Kind::Button},
            {"MultiPV", Kind::Spin, "1", 1, 128},
            {"Move Overhead", Kind::Spin, "10", 0, 10'000},
            {"Skill Level", Kind::Spin, "20", 0, kMaxSkillLevel},
            {"Seed", Kind::Spin, "0", 0, std::numeric_limits<int>::max()},
            {"Eval", Kind::Combo, "nnue", 0, 0, {"psqt", "nnue"}},
            {"EvalFile", Kind::Text},
            {"Algorithm", Kind::Combo, "full", 0, 0, {"minimax", "alphabeta", "full"}},
        };
        for (const param::Tunable& tunable : param::tunables()) {
            all.push_back(
                {tunable.name, Kind::Spin, tunable.default_value, tunable.least, tunable.most});
        }
        return all;
    }();
    return options;
}

const OptionSpec* find_option(std::string_view name) {
    const std::span<const OptionSpec> options = engine_options();
    const auto found = std::ranges::find_if(options, [name](const OptionSpec& option) {
        return equals_ignoring_case(option.name, name);
    });
    return found != options.end() ? &*found : nullptr;
}

}  // namespace chuhe
