#include "tests/support/system.h"

#include <array>
#include <csignal>
#include <cstdlib>
#include <fstream>

namespace chuhe::test {

const char* const kNullDevice = "/dev/null";

void send(Signal signal, int process_id) {
    kill(process_id,
         std::array{SIGINT, SIGTERM, SIGHUP, SIGKILL}.at(static_cast<std::size_t>(signal)));
}

bool is_running(int process_id) {
    std::string status;
    std::getline(std::ifstream{"/proc/" + std::to_string(process_id) + "/stat"}, status);
    return !status.empty() && status.find(") Z") == std::string::npos;
}

os::Launch shell(const std::string& line, const std::string& folder) {
    // A test runner under nohup would pass its deafness on.
    std::signal(SIGHUP, SIG_DFL);
    return {"sh", {"-c", "PATH=\"$0:$PATH\"; " + line, CHUHE_PROGRAM_FOLDER}, folder};
}

void set_variable(const std::string& name, const std::string& value) {
    value.empty() ? unsetenv(name.c_str()) : setenv(name.c_str(), value.c_str(), 1);
}

void place_program(const std::filesystem::path& program, const std::filesystem::path& folder) {
    create_symlink(program, folder / program.filename());
}

}  // namespace chuhe::test
