#include "tools/os/terminal.h"

#include <unistd.h>

#include <cstdlib>
#include <string_view>

namespace chuhe::os {
namespace {

std::string_view environment_variable(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace

bool is_terminal(Stream stream) {
    return isatty(static_cast<int>(stream)) != 0;
}

bool shows_utf8(Stream stream) {
    for (const char* const name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
        if (const std::string_view locale = environment_variable(name); !locale.empty()) {
            return is_terminal(stream) && (locale.find("UTF") != std::string_view::npos ||
                                           locale.find("utf") != std::string_view::npos);
        }
    }
    return false;
}

bool shows_colour(Stream stream) {
    return is_terminal(stream) && environment_variable("NO_COLOR").empty() &&
           environment_variable("TERM") != "dumb";
}

void make_binary(Stream /*stream*/) {}

}  // namespace chuhe::os
