#include "tools/os/interrupt.h"

#include <windows.h>

#include <array>
#include <thread>

namespace chuhe::os {
namespace {

std::stop_source& interrupt_source() {
    static std::stop_source source;
    return source;
}

/// Null for a file on a disk. GetFileType() would later queue behind the call that waits.
HANDLE unless_on_disk(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_DISK ? GetStdHandle(stream) : nullptr;
}

const std::array kStreams{unless_on_disk(STD_INPUT_HANDLE), unless_on_disk(STD_OUTPUT_HANDLE),
                          unless_on_disk(STD_ERROR_HANDLE)};

/// Makes any call fail that waits for the other end of a standard stream.
void break_waits() {
    for (Sleep(500);; Sleep(50)) {
        for (HANDLE stream : kStreams) {
            CancelIoEx(stream, nullptr);
        }
    }
}

/// Windows calls this on a thread of its own, and ends the process if it returns false.
BOOL WINAPI on_console_event(DWORD event) {
    static const ULONGLONG first_time = GetTickCount64();
    if (interrupt_source().request_stop()) {
        std::thread{break_waits}.detach();
    }
    if (event == CTRL_CLOSE_EVENT) {
        // The process ends when this returns, or after five seconds. The work is saved meanwhile.
        Sleep(INFINITE);
    }
    return GetTickCount64() - first_time < 1000;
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
