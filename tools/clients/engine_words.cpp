#include "tools/clients/engine_words.h"

#include "tools/clients/key_values.h"

namespace chuhe::clients {
namespace {

void read_engine_option(std::string name, const std::string& value, OptionValues& options) {
    std::erase(name, '"');
    if (name.empty() || (name + value).find_first_of("\r\n") != std::string::npos) {
        throw InputError{"an option needs a name, and must fit on one line"};
    }
    std::erase_if(options,
                  [&name](const auto& option) { return equals_ignoring_case(option.first, name); });
    options[name] = value;
}

}  // namespace

bool read_program_key(const std::string& key, const std::string& value, EngineProgram& engine) {
    constexpr std::string_view kOptionLead = "option.";
    if (key.starts_with(kOptionLead)) {
        read_engine_option(key.substr(kOptionLead.size()), value, engine.options);
    } else if (key == "cmd") {
        if (value.empty()) {
            throw InputError{"name a program, or leave the key out for the built-in engine"};
        }
        engine.launch.program = value;
    } else if (key == "args") {
        engine.launch.arguments = split_quoted(value);
    } else if (key == "arg") {
        engine.launch.arguments.push_back(value);
    } else if (key == "dir") {
        engine.launch.directory = value;
    } else if (key == "proto") {
        engine.protocol = static_cast<Protocol>(read_choice(value, {"uci", "ucci", "xboard"}));
    } else if (key == "rankbase") {
        engine.first_rank = read_whole(value, 0, 1);
    } else if (key == "letters") {
        engine.letters = static_cast<Letters>(read_choice(value, {"NB", "HE"}));
    } else if (key == "fentail") {
        engine.tail = static_cast<FenTail>(read_choice(value, {"full", "short"}));
    } else if (key == "timeunit") {
        engine.time_unit = Milliseconds{read_choice(value, {"ms", "s"}) == 0 ? 1 : 1000};
    } else if (key == "timeout") {
        engine.timeout = read_seconds(value);
    } else {
        return false;
    }
    return true;
}

}  // namespace chuhe::clients
