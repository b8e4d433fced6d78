// Finding out how a program wants to be spoken to, by asking it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/clients/client.h"

namespace chuhe::clients {

struct Detection {
    /// With the protocol and the dialect filled in.
    EngineProgram program;
    /// What the engine calls itself.
    std::string name{};
    /// Each goes on from the engine's name.
    std::vector<std::string> warnings{};
};

/// The one that the user named, or else the first whose greeting a fresh process answers. Throws
/// EngineFault if it answers none.
[[nodiscard]] Protocol detect_protocol(const EngineProgram& program, const Watcher& watcher = {});

/// How a program numbers the ranks, if it wrote a legal move of a horse or an elephant that stands
/// away from the starting position's pieces. Such a move also shows that it has read their letters.
[[nodiscard]] std::optional<int> first_rank_in(std::string_view written_move, const Position& test);

/// Shows the program a test position in one dialect, has it search or count there, and gives
/// first_rank_in() its answer.
using Probe = std::function<std::optional<int>(const EngineProgram&)>;

/// `program` with its dialect filled in: the likeliest of those that the user has left open in
/// which it passes the probe.
[[nodiscard]] std::optional<EngineProgram> find_dialect(const EngineProgram& program,
                                                        const Probe& probe);

/// UTF-8 without control characters, whatever an engine sent. Chinese engines often use GBK.
[[nodiscard]] std::string printable_name(std::string_view bytes);

/// Throws InputError if the program cannot be started or speaks no protocol. One that greets us
/// but fails the test position gets the usual dialect and a warning: the games will show its fault.
[[nodiscard]] Detection detect(EngineProgram program, const Watcher& watcher = {});

/// Whether a detected engine stops at a node limit. Some take the command and search on.
[[nodiscard]] bool obeys_node_limit(const EngineProgram& program, const Watcher& watcher = {});

/// Starts a program whose protocol is known.
[[nodiscard]] std::unique_ptr<Client> start_client(const EngineProgram& program,
                                                   const Watcher& watcher = {});

}  // namespace chuhe::clients
