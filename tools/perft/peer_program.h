#pragma once

#include <string>
#include <vector>

#include "tools/clients/client.h"

namespace chuhe::deep_perft {

/// The program that `--against` names.
struct PeerProgram {
    clients::EngineProgram engine;
    /// A script in perftree's convention, which is started for each count.
    bool is_script = false;
    /// An engine too may be started for each count.
    bool restarts = false;
    /// Empty unless the user gave one.
    std::string name{};
    /// Keys that a match takes, and that mean nothing to a count.
    std::vector<std::string> unused_keys{};

    /// Reads a path, or words such as `cmd=python3 args=gen.py proto=perftree`. The path of a file
    /// is never taken for words, whatever it holds. Throws InputError.
    [[nodiscard]] static PeerProgram read(const std::string& text);

    /// The program and its arguments.
    [[nodiscard]] std::string command_line() const;
};

}  // namespace chuhe::deep_perft
