#include "tools/os/program.h"

#include <windows.h>
// These need windows.h first.
#include <objbase.h>
#include <shellapi.h>

#include <cstdlib>
#include <sstream>

#include "tools/os/windows/job.h"

namespace chuhe::os {

std::filesystem::path own_program() {
    constexpr DWORD kLongestPath = 32'768;
    std::wstring path(kLongestPath, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
    return path;
}

std::filesystem::path own_folder() {
    return own_program().parent_path();
}

std::vector<std::filesystem::path> program_folders() {
    std::vector<std::filesystem::path> folders;
    const wchar_t* const list = _wgetenv(L"PATH");
    std::wistringstream path{list != nullptr ? list : L""};
    for (std::wstring folder; std::getline(path, folder, L';');) {
        std::erase(folder, L'"');
        folders.emplace_back(folder);
    }
    return folders;
}

// Windows cannot replace a process, so this one stays, and waits for the other.
void become(const std::filesystem::path& program, char** /*argv*/) {
    // Both get the console's events, and the other decides what to do about them.
    const PHANDLER_ROUTINE stand_by = [](DWORD event) -> BOOL {
        Sleep(event == CTRL_CLOSE_EVENT ? INFINITE : 0);
        return TRUE;
    };
    SetConsoleCtrlHandler(stand_by, TRUE);
    // What the other starts, such as a browser, is not ours to kill. If we have no console, it
    // must not get a window for one.
    const Job other{program,
                    GetCommandLineW(),
                    {},
                    {GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_OUTPUT_HANDLE),
                     GetStdHandle(STD_ERROR_HANDLE)},
                    JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK,
                    GetConsoleCP() == 0 ? DETACHED_PROCESS : 0U};
    ExitProcess(other.exit_code());
}

bool open_in_browser(std::string address) {
    // The shell may hand the address on through COM. Results up to 32 are errors.
    CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
    return reinterpret_cast<INT_PTR>(ShellExecuteA(nullptr, "open", address.c_str(), nullptr,
                                                   nullptr, SW_SHOWNORMAL)) > 32;
}

}  // namespace chuhe::os
