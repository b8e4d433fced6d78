#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/clients/client.h"
#include "tools/match/pace.h"
#include "tools/match/traffic_log.h"

namespace chuhe::match {

/// One participant of a match: an engine, its options and its limits.
struct Seat {
    std::string name{};
    /// With no program to launch it is the built-in engine, of which only the options count.
    clients::EngineProgram engine{};
    Pace pace{};
    std::optional<Milliseconds> time_margin{};
    /// Whether each game gets a new process.
    bool restart = false;

    /// Takes over the settings in a text such as "cmd=./old name=Old tc=10+0.1 option.Hash=64".
    /// Throws InputError.
    void read(std::string_view text);
    /// Every setting but the name, as a work folder records it.
    [[nodiscard]] std::string text() const;

    [[nodiscard]] bool is_built_in() const { return engine.launch.program.empty(); }
    /// After prepare_seats().
    [[nodiscard]] std::unique_ptr<clients::Player> start(const clients::Watcher& watcher) const;
};

/// Tries each engine out, fills in its protocol and dialect, and gives it a printable name of its
/// own. Returns warnings. Throws InputError for an engine that cannot play, and Interrupted
/// on a stop request.
[[nodiscard]] std::vector<std::string> prepare_seats(std::span<Seat> seats,
                                                     TrafficLog* log = nullptr,
                                                     const std::stop_token& stop = {});

}  // namespace chuhe::match
