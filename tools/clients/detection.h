// Finding out how a program wants to be spoken to, by asking it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tools/clients/client.h"
#include "tools/clients/uci_client.h"

namespace chuhe::clients {

struct Detection {
    /// With the protocol and the dialect filled in.
    EngineProgram program;
    /// What the engine calls itself.
    std::string name{};
    /// Each goes on from the engine's name.
    std::vector<std::string> warnings{};
};

/// Throws InputError if the program cannot be started or speaks no protocol. One that greets us
/// but fails the test position gets the usual dialect and a warning: the games will show its fault.
[[nodiscard]] Detection detect(EngineProgram program, const Watcher& watcher = {});

/// Whether a detected engine stops at a node limit. Some take the command and search on.
[[nodiscard]] bool obeys_node_limit(const EngineProgram& program, const Watcher& watcher = {});

/// Starts a program whose protocol is known.
[[nodiscard]] std::unique_ptr<Client> start_client(const EngineProgram& program,
                                                   const Watcher& watcher = {});

/// Detects a UCI engine's ranks and letters, and starts it. For example:
///
///     const auto engine = open_uci({.launch = {"fairy-stockfish"}});
///     engine->set_position(game);
///     engine->connection().send("go perft 5");
///     const std::string_view line = engine->connection().require(os::in(60s), "a count");
///     const std::optional<Move> move = engine->dialect().parse_move(line.substr(0,
///     line.find(':')));
[[nodiscard]] std::unique_ptr<UciClient> open_uci(EngineProgram program,
                                                  const Watcher& watcher = {});

}  // namespace chuhe::clients
