// The installed `chuhe`: it becomes the build of the program that suits the processor.
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "support/x86/tier_choice.h"
#include "tools/os/environment.h"

int main(int /*argc*/, char** argv) try {
    using namespace chuhe::os;
    const std::filesystem::path program =
        std::filesystem::read_symlink("/proc/self/exe").parent_path() / CHUHE_TIER_FOLDER /
        choose_tier(CpuFeatures::current(), environment_value("CHUHE_ISA").value_or("")) / "chuhe";
    execv(program.c_str(), argv);
    const int cause = errno;
    throw std::system_error{cause, std::generic_category(),
                            "cannot run " + program.lexically_normal().string()};
} catch (const std::exception& error) {
    std::fprintf(stderr, "chuhe: %s\n", error.what());
    return 2;
}
