#include "tools/match/seat.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <fstream>
#include <limits>

#include "engine/engine.h"
#include "records/books/open.h"
#include "support/checksum.h"
#include "support/path.h"
#include "support/random.h"
#include "support/refuse.h"
#include "tools/clients/detection.h"
#include "tools/clients/engine_words.h"
#include "tools/os/file.h"

namespace chuhe::match {
namespace {

namespace fs = std::filesystem;

std::string option_words(const clients::OptionValues& options, std::string_view lead) {
    std::string words;
    for (const auto& [name, value] : options) {
        words += fmt::format(" {}{}={}", lead, name, value);
    }
    return words;
}

/// A millisecond stands for a thousand nodes. The user set no time, so the margin is wide.
void replace_nodes_by_time(Seat& seat) {
    Pace& pace = seat.pace;
    if (!pace.control && !pace.move_time) {
        pace.move_time = Milliseconds{std::clamp<std::uint64_t>(*pace.nodes / 1000, 10, 1'000'000)};
        seat.time_margin = seat.time_margin.value_or(*pace.move_time + Milliseconds{60'000});
    }
    pace.nodes.reset();
}

bool has_changed(const std::pair<fs::path, std::int64_t>& input) {
    return os::time_of_change(input.first) != input.second;
}

void note_inputs(Seat& seat) {
    for (const fs::path& file : seat.files()) {
        seat.inputs.emplace_back(file, os::time_of_change(file));
    }
}

/// Returns the name that the engine would have by itself.
std::string try_out_built_in(Seat& seat) {
    note_inputs(seat);
    std::ignore = seat.start({});
    for (const OptionSpec& option : engine_options()) {
        if (option.kind == OptionSpec::Kind::Spin) {
            seat.listed.push_back({std::string{option.name}, "spin",
                                   std::string{option.default_value}, option.min, option.max});
        }
    }
    return "Chuhe" + option_words(seat.engine.options, "");
}

std::string try_out_program(Seat& seat, const clients::Watcher& watcher,
                            std::vector<std::string>& warnings) {
    const clients::Detection found = clients::detect(seat.engine, watcher);
    seat.engine = found.program;
    seat.listed = found.options;
    note_inputs(seat);
    // It is given time in the same words as in its games, but only a little.
    const Limits brief{
        .move_time = seat.pace.move_time ? std::optional{Milliseconds{10}} : std::nullopt,
        .clock = seat.pace.control ? std::optional{TimeLeft{Milliseconds{200}}} : std::nullopt};
    if (const auto client = clients::require_first_move(seat.engine, brief, watcher);
        seat.pace.nodes && !clients::obeys_node_limit(*client)) {
        replace_nodes_by_time(seat);
        warnings.push_back(fmt::format("{} takes no node limit, so it plays at {}",
                                       in_quotes(seat.engine.launch.program), seat.pace.text()));
    }
    // What it has just written to, such as its log, is no part of what it is.
    std::erase_if(seat.inputs, has_changed);
    return found.name;
}

}  // namespace

void Seat::read(std::string_view text) {
    using Text = const std::string&;
    clients::Keys keys = clients::program_keys(engine);
    keys["name"] = [this](Text value) { name = value; };
    keys["tc"] = [this](Text value) {
        pace.control = value == "inf" ? std::nullopt : std::optional{TimeControl::parse(value)};
        pace.move_time.reset();
    };
    keys["st"] = [this](Text value) {
        pace.move_time = clients::read_seconds(value);
        pace.control.reset();
    };
    keys["nodes"] =
        clients::whole_into<std::uint64_t>(pace.nodes, 1, std::numeric_limits<std::int64_t>::max());
    keys["depth"] = keys["plies"] = clients::whole_into(pace.depth, 1, kMaxSearchDepth);
    keys["timemargin"] = [this](Text value) {
        time_margin = Milliseconds{read_whole(value, 0, std::numeric_limits<int>::max())};
    };
    keys["restart"] = [this](Text value) { restart = read_switch(value); };
    clients::read_key_values(text, keys);
}

std::string Seat::manner() const {
    return pace.text() + option_words(engine.options, "option.") +
           (time_margin ? fmt::format(" timemargin={}", time_margin->count()) : "");
}

std::string Seat::text() const {
    std::string words = manner();
    if (is_built_in()) {
        return words;
    }
    words += " cmd=" + engine.launch.program;
    for (const std::string& argument : engine.launch.arguments) {
        words += " arg=" + argument;
    }
    const clients::Dialect dialect = engine.dialect();
    return words + (engine.launch.directory.empty() ? "" : " dir=" + engine.launch.directory) +
           (restart ? " restart=on" : "") +
           (engine.timeout ? " timeout=" + clients::seconds_text(*engine.timeout) : "") +
           (engine.time_unit ? " timeunit=" + clients::seconds_text(*engine.time_unit) : "") +
           fmt::format(" proto={} rankbase={} letters={} fentail={}",
                       name_of(engine.protocol.value_or(clients::Protocol::Uci)),
                       dialect.first_rank, dialect.letters == clients::Letters::NB ? "NB" : "HE",
                       dialect.tail == clients::FenTail::Full ? "full" : "short");
}

std::vector<fs::path> Seat::files() const {
    const fs::path program = os::locate_program(engine.launch);
    std::vector<fs::path> named;
    for (const std::string& argument : engine.launch.arguments) {
        named.push_back(utf8_path(argument));
        named.push_back(utf8_path(argument.substr(argument.find('=') + 1)));
    }
    for (const auto& [option, value] : engine.options) {
        std::ranges::copy(path_list(value), std::back_inserter(named));
    }
    for (const clients::ListedOption& option : listed) {
        const auto is_it = [&](const auto& set) {
            return option_key(set.first) == option_key(option.name);
        };
        if (option.type == "string" && std::ranges::none_of(engine.options, is_it)) {
            named.push_back(utf8_path(option.usual));
        }
    }
    // Engines look in the folder that they run in, and then beside their program.
    std::vector<fs::path> found{program};
    std::error_code ignored;
    for (const fs::path& file : named) {
        const fs::path first_try = utf8_path(is_built_in() ? "" : engine.launch.directory) / file;
        found.push_back(fs::exists(first_try, ignored) ? first_try : program.parent_path() / file);
    }
    std::erase_if(found, [&](const fs::path& file) { return !fs::is_regular_file(file, ignored); });
    return found;
}

std::string Seat::program_checksum() const {
    std::uint64_t sum = checksum(own_name);
    for (const auto& [path, time] : inputs) {
        // Eight bytes at a time, for a network or a book may be very large.
        for (std::ifstream file{path, std::ios::binary}; file;) {
            std::array<char, 1 << 14> block{};
            file.read(block.data(), block.size());
            sum += static_cast<std::uint64_t>(file.gcount());
            for (const auto word : std::bit_cast<std::array<std::uint64_t, 1 << 11>>(block)) {
                sum = Random{sum ^ word}.next();
            }
        }
    }
    return fmt::format("{:016x}", sum);
}

std::unique_ptr<Analyst> Seat::start(const clients::Watcher& watcher) const {
    if (const auto input = std::ranges::find_if(inputs, has_changed); input != inputs.end()) {
        refuse("{} has changed during the run, so {} would be another engine",
               input->first.string(), in_quotes(name));
    }
    if (!is_built_in()) {
        return clients::start_client(engine, watcher);
    }
    auto chuhe = std::make_unique<Engine>(open_books);
    for (const auto& [option, value] : engine.options) {
        chuhe->set_option(option, value);
    }
    return chuhe;
}

std::vector<std::string> prepare_seats(std::span<Seat> seats, const clients::Watcher& watcher) {
    std::vector<std::string> warnings;
    std::vector<std::string> taken;
    for (Seat& seat : seats) {
        const std::string label = fmt::format("engine {}", taken.size() + 1);
        seat.own_name = naming_errors(label, [&] {
            return seat.is_built_in() ? try_out_built_in(seat)
                                      : try_out_program(seat, watcher.of("[0] " + label), warnings);
        });
        seat.has_given_name = !seat.name.empty();
        const std::string name =
            clients::printable_name(seat.has_given_name ? seat.name : seat.own_name);
        seat.name = name;
        for (int copy = 2; seat.name.empty() || std::ranges::count(taken, seat.name) > 0; ++copy) {
            seat.name = fmt::format("{} ({})", name, copy);
        }
        taken.push_back(seat.name);
    }
    return warnings;
}

}  // namespace chuhe::match
