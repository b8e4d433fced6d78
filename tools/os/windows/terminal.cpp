#include "tools/os/terminal.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <bit>
#include <cstdio>

#include "tools/os/environment.h"

namespace chuhe::os {
namespace {

// Unless it is a console, the C library would hold back progress and warnings until the end.
[[maybe_unused]] const int kUnbuffered = std::setvbuf(stderr, nullptr, _IONBF, 0);

HANDLE handle_of(Stream stream) {
    return std::bit_cast<HANDLE>(_get_osfhandle(static_cast<int>(stream)));
}

}  // namespace

bool is_terminal(Stream stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != 0;
}

bool shows_utf8(Stream stream) {
    return is_terminal(stream) && GetConsoleOutputCP() == CP_UTF8;
}

bool shows_colour(Stream stream) {
    DWORD mode = 0;
    return environment_value("NO_COLOR").value_or("").empty() &&
           GetConsoleMode(handle_of(stream), &mode) != 0 &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void make_binary(Stream stream) {
    _setmode(static_cast<int>(stream), _O_BINARY);
}

}  // namespace chuhe::os
