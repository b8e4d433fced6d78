#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/clients/client.h"
#include "tools/match/pace.h"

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

    /// These come from prepare_seats().
    bool has_given_name = false;
    std::string own_name{};
    std::vector<clients::ListedOption> listed{};
    /// Those of files() that the engine does not write itself, with the time of their last change.
    std::vector<std::pair<std::filesystem::path, std::int64_t>> inputs{};

    /// Takes over the settings in a text such as "cmd=./old name=Old tc=10+0.1 option.Hash=64".
    /// Throws InputError.
    void read(std::string_view text);
    /// Every setting but the name, as a work folder records it.
    [[nodiscard]] std::string text() const;
    /// The part of that which says how it plays, and not where its program lies.
    [[nodiscard]] std::string manner() const;

    [[nodiscard]] bool is_built_in() const { return engine.launch.program.empty(); }
    /// Its program, and each file that an argument, an option or an option's default names.
    [[nodiscard]] std::vector<std::filesystem::path> files() const;
    /// Of the bytes of its inputs, and of what it calls itself.
    [[nodiscard]] std::string program_checksum() const;
    /// Throws InputError if one of its inputs has changed, as it would then be another engine.
    [[nodiscard]] std::unique_ptr<Analyst> start(const clients::Watcher& watcher) const;
};

/// Tries each engine out, fills in its protocol and dialect, and gives it a printable name of its
/// own. Returns warnings. Throws InputError for an engine that cannot play as it is asked to.
[[nodiscard]] std::vector<std::string> prepare_seats(std::span<Seat> seats,
                                                     const clients::Watcher& watcher = {});

}  // namespace chuhe::match
