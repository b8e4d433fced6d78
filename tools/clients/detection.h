// Finding out how a program wants to be spoken to, by asking it.
#pragma once

#include <memory>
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

/// Greets a fresh process in each protocol. Throws EngineFault if it answers in none.
[[nodiscard]] Protocol detect_protocol(const EngineProgram& program, const Watcher& watcher = {});

/// The ways of writing a FEN that the user has left open, the likeliest first.
[[nodiscard]] std::vector<EngineProgram> fen_dialects(const EngineProgram& program);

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
