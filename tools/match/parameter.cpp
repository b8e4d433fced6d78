#include "tools/match/parameter.h"

#include <fmt/format.h>

#include <cmath>
#include <sstream>

#include "records/encoding/text_stream.h"
#include "records/reader.h"
#include "support/refuse.h"
#include "tools/clients/client.h"
#include "tools/clients/key_values.h"

namespace chuhe::match {
namespace {

clients::Keys keys_of(ParameterWish& wish) {
    constexpr double kLargest = 1e15;
    constexpr double kSmallest = 1e-15;
    return {{"name", [&](const std::string& value) { wish.name = value; }},
            {"type",
             [&](const std::string& value) {
                 wish.is_whole = read_choice(value, {"int", "float"}) == 0;
             }},
            {"start", clients::real_into(wish.start, -kLargest, kLargest)},
            {"min", clients::real_into(wish.min, -kLargest, kLargest)},
            {"max", clients::real_into(wish.max, -kLargest, kLargest)},
            {"step", clients::real_into(wish.step, kSmallest, kLargest)},
            {"rate", clients::real_into(wish.rate, kSmallest, 1)}};
}

ParameterWish read_open_bench_line(std::string_view line) {
    constexpr std::array kKeys{"name", "type", "start", "min", "max", "step", "rate"};
    std::vector<std::string> fields;
    std::istringstream input{std::string{line}};
    for (std::string field; std::getline(input, field, ',');) {
        fields.emplace_back(clients::text_of(split_words(field)));
    }
    if (fields.size() != kKeys.size() || fields[0].empty()) {
        refuse("expected 'name, int, start, min, max, c_end, r_end', not {}", in_quotes(line));
    }
    std::string words;
    for (std::size_t i = 0; i < kKeys.size(); ++i) {
        words += fmt::format(" {}='{}'", kKeys[i], fields[i]);
    }
    return ParameterWish::parse(words);
}

double given_or_listed(std::string_view key, std::optional<double> given,
                       std::optional<double> listed) {
    if (!given && !listed) {
        refuse("give {}=, for the engine lists none", key);
    }
    return given ? *given : *listed;
}

bool is_whole_number(double value) {
    return value == std::floor(value);
}

Parameter settle(const ParameterWish& wish, const clients::ListedOption& listed) {
    Parameter parameter{.name = wish.name,
                        .start = given_or_listed("start", wish.start, parse_real(listed.usual)),
                        .min = given_or_listed("min", wish.min, listed.min),
                        .max = given_or_listed("max", wish.max, listed.max),
                        .rate = wish.rate};
    const auto [start, min, max] = std::array{parameter.start, parameter.min, parameter.max};
    const bool looks_whole = is_whole_number(start) && is_whole_number(min) && is_whole_number(max);
    parameter.is_whole = wish.is_whole.value_or(looks_whole);
    parameter.step = wish.step.value_or((max - min) / 20);
    if (min >= max || start < min || start > max) {
        refuse("expected min < max, and start between them, not start={} min={} max={}", start, min,
               max);
    }
    if (parameter.is_whole && !(is_whole_number(min) && is_whole_number(max))) {
        refuse("an int needs whole numbers for min and max");
    }
    // Engines pass over a value out of range in silence, and play with the one before.
    if (listed.min && listed.max && (min < *listed.min || max > *listed.max)) {
        refuse("the engine takes only {} to {}", *listed.min, *listed.max);
    }
    return parameter;
}

}  // namespace

std::string Parameter::text_of(double value) const {
    return is_whole ? std::to_string(std::llround(value)) : fmt::format("{:.7g}", value);
}

ParameterWish ParameterWish::parse(std::string_view words) {
    ParameterWish wish;
    clients::read_key_values(words, keys_of(wish));
    if (wish.name.empty()) {
        refuse("{} lacks name=", in_quotes(words));
    }
    return wish;
}

std::vector<ParameterWish> ParameterWish::read(const std::filesystem::path& path) {
    std::ifstream input = open_input(path);
    TextStream text{input, kMovesOnly};
    std::vector<ParameterWish> wishes;
    while (!text.peek().empty()) {
        const std::string place = fmt::format("{}:{}", path.string(), text.line());
        const std::string line{clients::text_of(split_words(text.take_line()))};
        if (!line.empty() && !line.starts_with('#')) {
            const auto read_line =
                line.find("name=") != std::string_view::npos ? parse : read_open_bench_line;
            naming_errors(place, [&] { wishes.push_back(read_line(line)); });
        }
    }
    if (wishes.empty()) {
        refuse("{} lists no parameter", path.string());
    }
    return wishes;
}

Parameter ParameterWish::for_engine(std::span<const clients::ListedOption> options) const {
    return naming_errors("parameter " + in_quotes(name), [&] {
        const clients::ListedOption* const listed = clients::find_listed(options, name);
        if (listed == nullptr) {
            refuse("the engine lists no such option");
        }
        return settle(*this, *listed);
    });
}

}  // namespace chuhe::match
