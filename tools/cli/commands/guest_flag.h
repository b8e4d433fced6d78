#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "engine/analyst.h"
#include "support/refuse.h"
#include "tools/cli/arguments.h"
#include "tools/cli/console.h"
#include "tools/clients/detection.h"
#include "tools/clients/guest_engine.h"
#include "tools/perft/peer_program.h"

namespace chuhe::cli {

/// --engine, for the commands that can analyse with another program.
class GuestFlag {
public:
    struct Guest {
        std::string name{};
        /// Null without the flag. Each analyst is a process of its own.
        std::function<std::unique_ptr<Analyst>()> make{};
    };

    void declare(Command& command) {
        command.text("--engine", "ENGINE", words_,
                     "Analyse with this UCI or UCCI program: a path, or the words of `match`");
    }

    /// Tries the program out. Throws InputError if it cannot analyse.
    [[nodiscard]] Guest open() const {
        if (!words_) {
            return {};
        }
        const auto named = deep_perft::PeerProgram::read(*words_);
        if (named.is_script) {
            refuse("a perftree script cannot analyse");
        }
        if (!named.unused_keys.empty()) {
            refuse(
                "--engine: {}= is for a match; analysis takes its limits from the flags, or from "
                "the page",
                named.unused_keys[0]);
        }
        clients::Detection found = clients::detect(named.engine);
        const std::string name =
            named.name.empty() ? found.name : clients::printable_name(named.name);
        const auto on_remark = [](const std::string& text) { warn("{}", text); };
        clients::GuestEngine unscaled{found.program, name, on_remark};
        clients::require_first_move(found.program);
        found.program.scale = unscaled.measure_scale();
        return {name, [program = found.program, name, on_remark] {
                    return std::make_unique<clients::GuestEngine>(program, name, on_remark);
                }};
    }

private:
    std::optional<std::string> words_;
};

}  // namespace chuhe::cli
