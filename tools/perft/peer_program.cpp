#include "tools/perft/peer_program.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>

#include "tools/clients/engine_words.h"
#include "tools/clients/key_values.h"

namespace chuhe::deep_perft {
namespace {

constexpr std::string_view kPeerKeys =
    "cmd, args, arg, dir, name, option.NAME, timeout, restart, proto, rankbase, letters, fentail";
constexpr std::array<std::string_view, 6> kKeysOfPlay{"tc",    "st",         "nodes",
                                                      "depth", "timemargin", "timeunit"};

bool is_setting(std::string_view word) {
    const std::size_t equals = word.find('=');
    return equals != std::string_view::npos &&
           word.substr(0, equals).find_first_of("/\\") == std::string_view::npos;
}

/// Words hold a program, so they have `cmd=`, or else a path and then settings.
bool is_words(const std::string& text) {
    if (std::error_code ignored; std::filesystem::exists(text, ignored)) {
        return false;
    }
    const std::vector<std::string_view> words = split_words(text);
    return text.starts_with("cmd=") || text.starts_with("name=") || text.starts_with("proto=") ||
           (words.size() > 1 && std::ranges::any_of(words, is_setting));
}

bool read_peer_key(const std::string& key, const std::string& value, PeerProgram& peer) {
    if (key == "proto") {
        peer.is_script = read_choice(value, {"perftree", "uci", "ucci", "xboard"}) == 0;
        return peer.is_script || clients::read_program_key(key, value, peer.engine);
    }
    if (key == "name") {
        peer.name = value;
    } else if (key == "restart") {
        peer.restarts = read_switch(value);
    } else if (std::ranges::count(kKeysOfPlay, key) > 0) {
        peer.unused_keys.push_back(key);
    } else if (key != "cmd" || !value.empty()) {
        return clients::read_program_key(key, value, peer.engine);
    }
    return true;
}

}  // namespace

PeerProgram PeerProgram::read(const std::string& text) {
    PeerProgram peer;
    if (is_words(text)) {
        clients::read_key_values(is_setting(split_words(text).front()) ? text : "cmd=" + text,
                                 kPeerKeys,
                                 [&peer](const std::string& key, const std::string& value) {
                                     return read_peer_key(key, value, peer);
                                 });
    } else {
        peer.engine.launch.program = text;
    }
    if (peer.engine.launch.program.empty()) {
        throw InputError{in_quotes(text) + " names no program: give a path, or cmd="};
    }
    if (peer.is_script && !peer.engine.options.empty()) {
        throw InputError{"a perftree script has no options; give it args= instead"};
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
