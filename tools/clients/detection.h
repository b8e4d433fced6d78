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
    /// What the engine calls itself, or else its file's name, made printable.
    std::string name{};
    std::vector<ListedOption> options{};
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

/// Throws InputError, with the program's own words, if it cannot be started, speaks no protocol,
/// does not take an option, or fails the test position in every dialect.
[[nodiscard]] Detection detect(EngineProgram program, const Watcher& watcher = {});

/// Has a detected engine make the first move of a game, at a small depth and within `limits`, and
/// throws InputError if it cannot. Returns the client, for more tests.
std::unique_ptr<Client> require_first_move(const EngineProgram& program, const Limits& limits = {},
                                           const Watcher& watcher = {});

/// Some engines take a node limit and search on.
[[nodiscard]] bool obeys_node_limit(Client& client);

/// Starts a program whose protocol is known, and sets its options.
[[nodiscard]] std::unique_ptr<Client> start_client(const EngineProgram& program,
                                                   const Watcher& watcher = {});

}  // namespace chuhe::clients
