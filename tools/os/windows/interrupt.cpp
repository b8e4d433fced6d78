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
    return (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) &&
           interrupt_source().request_stop();
}

}  // namespace

std::stop_token interrupt_token() {
    [[maybe_unused]] static const BOOL watching = SetConsoleCtrlHandler(on_console_event, TRUE);
    return interrupt_source().get_token();
}

}  // namespace chuhe::os
