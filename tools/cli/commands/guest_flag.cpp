#include "tools/cli/commands/guest_flag.h"

#include <fmt/format.h>

#include "tools/cli/console.h"
#include "tools/clients/detection.h"
#include "tools/clients/guest_engine.h"
#include "tools/perft/peer_program.h"

namespace chuhe::cli {

void GuestFlag::declare(Command& command) {
    command.text("--engine", "ENGINE", words_,
                 "Analyse with this UCI or UCCI program: a path, or the words of `match`");
}

GuestFlag::Guest GuestFlag::open() const {
    if (!words_) {
        return {};
    }
    const auto named = deep_perft::PeerProgram::read(*words_);
    if (named.is_script) {
        throw InputError{"a perftree script cannot analyse"};
    }
    const auto warn = [](const std::string& text) { print_warning("warning: " + text); };
    for (const std::string& key : named.unused_keys) {
        warn(key + "= plays no part in analysis");
    }
    const clients::Detection found = [&named] {
        try {
            return clients::detect(named.engine);
        } catch (const clients::EngineFault& fault) {
            throw InputError{fmt::format("{} {}", named.engine.launch.program, fault.what())};
        }
    }();
    std::string name = named.name.empty() ? clients::printable_name(found.name) : named.name;
    name = name.empty() ? named.engine.launch.program : name;
    for (const std::string& warning : found.warnings) {
        warn(fmt::format("{} {}", name, warning));
    }
    const auto make = [program = found.program, name, warn] {
        return std::make_unique<clients::GuestEngine>(program, name, warn);
    };
    std::ignore = make();
    return {name, make};
}

}  // namespace chuhe::cli
