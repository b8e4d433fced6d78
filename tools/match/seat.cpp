#include "tools/match/seat.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "support/path.h"
#include "tools/clients/detection.h"
#include "tools/clients/engine_words.h"
#include "tools/clients/key_values.h"
#include "tools/match/built_in_player.h"

namespace chuhe::match {
namespace {

bool read_pace_key(const std::string& key, const std::string& value, Pace& pace) {
    if (key == "tc") {
        pace.control = value == "inf" ? std::nullopt : std::optional{TimeControl::parse(value)};
        pace.move_time.reset();
    } else if (key == "st") {
        pace.move_time = clients::read_seconds(value);
        pace.control.reset();
    } else if (key == "nodes") {
        pace.nodes = read_whole<std::uint64_t>(value, 1, std::numeric_limits<std::int64_t>::max());
    } else if (key == "depth" || key == "plies") {
        pace.depth = read_whole(value, 1, kMaxSearchDepth);
    } else {
        return false;
    }
    return true;
}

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

/// Returns the name that the engine would have by itself.
std::string try_out(Seat& seat, const clients::Watcher& watcher,
                    std::vector<std::string>& warnings) {
    if (seat.is_built_in()) {
        const BuiltInPlayer trial{seat.engine.options, watcher};
        return "Chuhe" + option_words(seat.engine.options, "");
    }
    clients::Detection found = clients::detect(seat.engine, watcher);
    seat.engine = found.program;
    if (seat.pace.nodes && !clients::obeys_node_limit(seat.engine, watcher)) {
        replace_nodes_by_time(seat);
        found.warnings.push_back("takes no node limit, so it plays at " + seat.pace.text());
    }
    for (const std::string& warning : found.warnings) {
        warnings.push_back(in_quotes(seat.engine.launch.program) + ' ' + warning);
    }
    return clients::printable_name(found.name).empty()
               ? utf8_path(seat.engine.launch.program).filename().string()
               : found.name;
}

}  // namespace

void Seat::read(std::string_view text) {
    constexpr std::string_view kKeys =
        "cmd, args, arg, dir, name, option.NAME, tc, st, nodes, depth, timemargin, timeout, "
        "restart, proto, rankbase, letters, fentail, timeunit";
    clients::read_key_values(text, kKeys, [this](const std::string& key, const std::string& value) {
        if (key == "name") {
            name = value;
        } else if (key == "timemargin") {
            time_margin = Milliseconds{read_whole(value, 0, std::numeric_limits<int>::max())};
        } else if (key == "restart") {
            restart = read_switch(value);
        } else {
            return read_pace_key(key, value, pace) || clients::read_program_key(key, value, engine);
        }
        return true;
    });
}

std::string Seat::text() const {
    std::string words = pace.text() + option_words(engine.options, "option.");
    if (time_margin) {
        words += fmt::format(" timemargin={}", time_margin->count());
    }
    if (is_built_in()) {
        return fmt::format("{} (Chuhe {})", words, version());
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

std::unique_ptr<clients::Player> Seat::start(const clients::Watcher& watcher) const {
    if (is_built_in()) {
        return std::make_unique<BuiltInPlayer>(engine.options, watcher);
    }
    return clients::start_client(engine, watcher);
}

std::vector<std::string> prepare_seats(std::span<Seat> seats, TrafficLog* log,
                                       const std::stop_token& stop) {
    std::vector<std::string> warnings;
    std::vector<std::string> taken;
    for (Seat& seat : seats) {
        const std::string label = fmt::format("engine {}", taken.size() + 1);
        std::string own_name;
        try {
            own_name = try_out(seat, watch(stop, log, "[0] " + label), warnings);
        } catch (const InputError& error) {
            throw InputError{label + ": " + error.what()};
        }
        const std::string name = clients::printable_name(seat.name.empty() ? own_name : seat.name);
        seat.name = name;
        for (int copy = 2; seat.name.empty() || std::ranges::count(taken, seat.name) > 0; ++copy) {
            seat.name = fmt::format("{} ({})", name, copy);
        }
        taken.push_back(seat.name);
    }
    return warnings;
}

}  // namespace chuhe::match
