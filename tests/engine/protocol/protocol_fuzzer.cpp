// No conversation may crash or hang a session, or make it print a control character.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>

#include "engine/options.h"
#include "engine/protocol/session.h"

namespace {

/// Some commands rightly take all the time or memory that they are told to. Their numbers are made
/// small, and those that block for good are left out.
std::string affordable(std::string line) {
    const std::string key = chuhe::option_key(line);
    const auto has = [&key](const char* part) { return key.find(part) != std::string::npos; };
    if (has("bench") || has("batch")) {
        return "";
    }
    if (has("perft") || has("hash") || has("threads") || has("memory") || has("cores")) {
        bool first = true;
        for (char& letter : line) {
            if (letter >= '0' && letter <= '9') {
                letter = first ? std::clamp(letter, '1', '2') : 'x';
                first = false;
            }
        }
    }
    return line;
}

void check_line(std::string_view line) {
    if (std::ranges::any_of(line, [](char letter) { return letter >= 0 && letter < ' '; })) {
        std::abort();
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chuhe::protocol::Session session{check_line, check_line};
    session.handle("setoption name Hash value 1");
    std::istringstream lines{std::string{data, data + size}};
    // With a thousand lines waiting, a session would wait for the search.
    std::string line;
    for (int count = 0; count < 100 && std::getline(lines, line); ++count) {
        if (!session.handle(affordable(line))) {
            return 0;
        }
    }
    session.handle("quit");
    return 0;
}
