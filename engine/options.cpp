#include "engine/options.h"

#include <algorithm>
#include <limits>

#include "engine/configuration.h"
#include "eval/network_file.h"
#include "search/parameters.h"
#include "support/path.h"
#include "support/values.h"

namespace chuhe {

OptionValue OptionSpec::read(std::string_view text) const {
    switch (kind) {
        case Kind::Check: return {.number = read_switch(text, name) ? 1 : 0};
        case Kind::Spin: return {.number = read_whole(text, min, max, name)};
        // GUIs send "<empty>" for a text that has been left blank.
        case Kind::Text: return {.text = text == "<empty>" ? "" : text};
        case Kind::Button: return {};
        case Kind::Combo: break;
    }
    return {.number = static_cast<int>(read_choice(text, choices, name))};
}

std::span<const OptionSpec> engine_options() {
    using enum OptionSpec::Kind;
    constexpr int kMostHashMegabytes = sizeof(std::size_t) == 4 ? 1024 : 1 << 25;
    // clang-format off
    static const std::vector<OptionSpec> options{
        {"Threads", Spin, "1", 1, kMaxThreads, {}, [](auto& engine, auto value) {
            engine.searcher.set_threads(static_cast<std::size_t>(value.number)); }},
        {"Hash", Spin, "16", 1, kMostHashMegabytes, {}, [](auto& engine, auto value) {
            engine.searcher.set_table_size(static_cast<std::size_t>(value.number)); }},
        {"Clear Hash", Button, "", 0, 0, {}, [](auto& engine, auto /*value*/) {
            engine.searcher.clear(); }},
        {"MultiPV", Spin, "1", 1, 128, {}, [](auto& engine, auto value) {
            engine.settings.lines = value.number; }},
        {"Move Overhead", Spin, "10", 0, 10'000, {}, [](auto& engine, auto value) {
            engine.settings.move_overhead = Milliseconds{value.number}; }},
        {"Skill Level", Spin, "20", 0, kMaxSkillLevel, {}, [](auto& engine, auto value) {
            engine.change_evaluation(engine.settings.skill_level, value.number); }},
        {"Seed", Spin, "0", 0, std::numeric_limits<int>::max(), {}, [](auto& engine, auto value) {
            engine.change_evaluation(engine.settings.seed,
                                     static_cast<std::uint64_t>(value.number)); }},
        {"Eval", Combo, "nnue", 0, 0, {"psqt", "nnue"}, [](auto& engine, auto value) {
            engine.use_nnue(value.number == 1); }},
        {"EvalFile", Text, "", 0, 0, {}, [](auto& engine, auto value) {
            engine.loaded_network = value.text.empty() ? nullptr : load_network(utf8_path(value.text));
            engine.searcher.clear();
            engine.use_nnue(engine.settings.network != nullptr); }},
        {"Algorithm", Combo, "full", 0, 0, {"minimax", "alphabeta", "full"},
         [](auto& engine, auto value) {
            engine.settings.algorithm = static_cast<Algorithm>(value.number); }},
        {"OwnBook", Check, "false", 0, 0, {}, [](auto& engine, auto value) {
            engine.books.set_enabled(value.number == 1); }},
        {"BookFile", Text, "", 0, 0, {}, [](auto& engine, auto value) {
            engine.books.open(value.text); }},
        {"TablebasePath", Text, "", 0, 0, {}, [](auto& engine, auto value) {
            const auto tell = [&engine](const std::string& fault) { engine.remarks.add(fault); };
            engine.use_tablebases(value.text.empty() ? nullptr :
                std::make_shared<tablebase::Tablebases>(path_list(value.text), tell)); }},
#ifdef CHUHE_TUNING
#define CHUHE_OPTION(name, usual, least, most, step) \
    {#name, Spin, #usual, least, most, {}, [](auto&, auto value) { param::name = value.number; }},
        CHUHE_PARAMETERS(CHUHE_OPTION)
#endif
    };
    // clang-format on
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

const OptionSpec* find_option(std::string_view name) {
    const std::span<const OptionSpec> options = engine_options();
    const auto found = std::ranges::find(options, option_key(name), [](const OptionSpec& option) {
        return option_key(option.name);
    });
    return found != options.end() ? &*found : nullptr;
}

}  // namespace chuhe
