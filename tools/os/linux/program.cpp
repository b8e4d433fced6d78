#include "tools/os/program.h"

#include <spawn.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <sstream>
#include <system_error>

#include "tools/os/environment.h"

namespace chuhe::os {

std::filesystem::path own_program() {
    return "/proc/self/exe";
}

std::filesystem::path own_folder() {
    return read_symlink(own_program()).parent_path();
}

std::vector<std::filesystem::path> program_folders() {
    std::vector<std::filesystem::path> folders;
    std::istringstream path{environment_value("PATH").value_or("/usr/bin") + ":/usr/games"};
    for (std::string folder; std::getline(path, folder, ':');) {
        folders.emplace_back(folder);
    }
    return folders;
}

void become(const std::filesystem::path& program, char** argv) {
    execv(program.c_str(), argv);
    const int cause = errno;
    throw std::system_error{cause, std::generic_category(), "cannot run " + program.string()};
}

bool open_in_browser(std::string address) {
    std::string opener = "xdg-open";
    const std::array<char*, 3> words{opener.data(), address.data(), nullptr};
    // In a session of its own, the browser is out of reach of the Ctrl-C that stops us.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    const int error = posix_spawnp(nullptr, words[0], nullptr, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    return error == 0;
}

}  // namespace chuhe::os
