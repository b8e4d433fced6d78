#include "tests/support/system.h"

#include <cstdlib>
#include <iomanip>
#include <regex>
#include <sstream>

#include "tools/os/environment.h"
#include "tools/os/windows/job.h"

namespace chuhe::test {

const char* const kNullDevice = "NUL";

void send(Signal signal, int process_id) {
    const auto id = static_cast<DWORD>(process_id);
    if (signal == Signal::Kill) {
        TerminateProcess(os::Handle{OpenProcess(PROCESS_TERMINATE, FALSE, id)}.get(), 1);
        return;
    }
    // Ctrl-C goes to every process of a console, and can be sent only by one of them.
    SetConsoleCtrlHandler([](DWORD /*event*/) -> BOOL { return TRUE; }, TRUE);
    FreeConsole();
    if (AttachConsole(id)) {
        GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    }
}

bool is_running(int process_id) {
    const os::Handle process{OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(process_id))};
    return process && WaitForSingleObject(process.get(), 0) == WAIT_TIMEOUT;
}

os::Launch shell(const std::string& line, const std::string& folder) {
    static const std::string path = std::filesystem::absolute(CHUHE_PROGRAM_FOLDER).string() + ';' +
                                    os::environment_value("PATH").value_or("");
    set_variable("PATH", path);
    std::vector<std::string> words;
    std::istringstream text{std::regex_replace(line, std::regex{"/dev/null"}, "NUL")};
    for (std::string word; text >> std::quoted(word, '\'');) {
        words.push_back(word);
    }
    if (line.starts_with("exec ")) {
        // The program itself must be the child, so there is no shell to redirect its output.
        std::erase(words, ">NUL");
        return {words[1], {words.begin() + 2, words.end()}, folder};
    }
    words.insert(words.begin(), "/c");
    return {"cmd", words, folder};
}

void set_variable(const std::string& name, const std::string& value) {
    _putenv_s(name.c_str(), value.c_str());
}

void place_program(const std::filesystem::path& program, const std::filesystem::path& folder) {
    CopyFileW(program.c_str(), (folder / program.filename()).c_str(), TRUE);
}

}  // namespace chuhe::test
