#include "tools/clients/engine_words.h"

namespace chuhe::clients {

Keys program_keys(EngineProgram& engine) {
    using Text = const std::string&;
    const auto read_option = [&engine](Text words) {
        std::string name = words.substr(0, words.find('='));
        std::erase(name, '"');
        if (name.empty() || words.find_first_of("\r\n") != std::string::npos) {
            throw InputError{"an option needs a name, and must fit on one line"};
        }
        std::erase_if(engine.options,
                      [&](auto& old) { return equals_ignoring_case(old.first, name); });
        engine.options[name] = words.substr(words.find('=') + 1);
    };
    const auto read_program = [&engine](Text program) {
        if (program.empty()) {
            throw InputError{"name a program, or leave the key out for the built-in engine"};
        }
        engine.launch.program = program;
    };
    return {{kOptionKey, read_option},
            {"cmd", read_program},
            {"args", [&](Text text) { engine.launch.arguments = split_quoted(text); }},
            {"arg", [&](Text text) { engine.launch.arguments.push_back(text); }},
            {"dir", [&](Text text) { engine.launch.directory = text; }},
            {"timeout", [&](Text text) { engine.timeout = read_seconds(text); }},
            {"proto", choice_into<Protocol>(engine.protocol, {"uci", "ucci", "xboard"})},
            {"rankbase", whole_into(engine.first_rank, 0, 1)},
            {"letters", choice_into<Letters>(engine.letters, {"NB", "HE"})},
            {"fentail", choice_into<FenTail>(engine.tail, {"full", "short"})},
            {"timeunit", [&](Text text) {
                 engine.time_unit = Milliseconds{read_choice(text, {"ms", "s"}) == 0 ? 1 : 1000};
             }}};
}

}  // namespace chuhe::clients
