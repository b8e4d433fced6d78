#include "tools/perft/peer_program.h"

#include <algorithm>
#include <filesystem>
#include <string_view>

#include "support/path.h"
#include "support/refuse.h"
#include "tools/clients/engine_words.h"

namespace chuhe::deep_perft {
namespace {

bool is_setting(std::string_view word) {
    const std::size_t equals = word.find('=');
    return equals != std::string_view::npos &&
           word.substr(0, equals).find_first_of("/\\") == std::string_view::npos;
}

/// Words hold a program, so they have `cmd=`, or else a path and then settings.
bool is_words(const std::string& text) {
    if (std::error_code ignored; exists(utf8_path(text), ignored)) {
        return false;
    }
    const std::vector<std::string_view> words = split_words(text);
    return text.starts_with("cmd=") || text.starts_with("name=") || text.starts_with("proto=") ||
           (words.size() > 1 && std::ranges::any_of(words, is_setting));
}

clients::Keys keys_of(PeerProgram& peer) {
    clients::Keys keys = clients::program_keys(peer.engine);
    keys["proto"] = [&peer, read_protocol = keys["proto"]](const std::string& value) {
        peer.is_script = read_choice(value, {"perftree", "uci", "ucci", "xboard"}) == 0;
        if (!peer.is_script) {
            read_protocol(value);
        }
    };
    keys["cmd"] = [&peer](const std::string& value) { peer.engine.launch.program = value; };
    keys["name"] = [&peer](const std::string& value) { peer.name = value; };
    keys["restart"] = [&peer](const std::string& value) { peer.restarts = read_switch(value); };
    for (const char* const key : {"tc", "st", "nodes", "depth", "timemargin"}) {
        keys[key] = [&peer, key](const std::string&) { peer.unused_keys.emplace_back(key); };
    }
    return keys;
}

}  // namespace

PeerProgram PeerProgram::read(const std::string& text) {
    PeerProgram peer;
    if (is_words(text)) {
        clients::read_key_values(is_setting(split_words(text).front()) ? text : "cmd=" + text,
                                 keys_of(peer));
    } else {
        peer.engine.launch.program = text;
    }
    if (peer.engine.launch.program.empty()) {
        refuse("{} names no program: give a path, or cmd=", in_quotes(text));
    }
    if (peer.is_script && !peer.engine.options.empty()) {
        refuse("a perftree script has no options; give it args= instead");
    }
    return peer;
}

std::string PeerProgram::command_line() const {
    std::string line = engine.launch.program;
    for (const std::string& argument : engine.launch.arguments) {
        line += ' ' + argument;
    }
    return line;
}

}  // namespace chuhe::deep_perft
