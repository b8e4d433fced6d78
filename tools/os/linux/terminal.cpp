#include "tools/os/terminal.h"

#include <unistd.h>

#include "tools/os/environment.h"

namespace chuhe::os {

bool is_terminal(Stream stream) {
    return isatty(static_cast<int>(stream)) != 0;
}

bool shows_utf8(Stream stream) {
    for (const char* const name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
        if (const std::string locale = environment_value(name).value_or(""); !locale.empty()) {
            return is_terminal(stream) && (locale.find("UTF") != std::string::npos ||
                                           locale.find("utf") != std::string::npos);
        }
    }
    return false;
}

bool shows_colour(Stream stream) {
    return is_terminal(stream) && environment_value("NO_COLOR").value_or("").empty() &&
           environment_value("TERM") != "dumb";
}

void make_binary(Stream /*stream*/) {}

}  // namespace chuhe::os
