#include "tools/os/interrupt.h"

#include <windows.h>

namespace chuhe::os {
namespace {

std::stop_source& interrupt_source() {
    static std::stop_source source;
    return source;
}

/// Windows calls this on a thread of its own, and ends the process if it returns false.
BOOL WINAPI on_console_event(DWORD event) {
    if (event == CTRL_CLOSE_EVENT) {
        // The process ends when this returns, or after five seconds, so the work is saved
        // meanwhile.
        interrupt_source().request_stop();
        Sleep(INFINITE);
    }
    return (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) &&
           interrupt_source().request_stop();
}

}  // namespace

std::stop_token interrupt_token() {
    [[maybe_unused]] static const BOOL watching = SetConsoleCtrlHandler(on_console_event, TRUE);
    return interrupt_source().get_token();
}

bool is_interrupted() {
    return interrupt_source().stop_requested();
}

// Windows has no signal for either.
void survive_closed_pipes() {}
void survive_file_size_limit() {}

}  // namespace chuhe::os
