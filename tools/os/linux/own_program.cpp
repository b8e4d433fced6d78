#include "tools/os/own_program.h"

#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

#include "support/error.h"

namespace chuhe::os {

std::filesystem::path own_folder() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

void become(const std::filesystem::path& program, char* const* argv) {
    execv(program.c_str(), argv);
    const std::string cause = std::generic_category().message(errno);
    throw InputError{"cannot run " + program.lexically_normal().string() + ": " + cause};
}

}  // namespace chuhe::os
