// The installed `chuhe`: it becomes the build of the program that suits the processor.
#include <cstdio>

#include "support/x86/tier_choice.h"
#include "tools/os/environment.h"
#include "tools/os/program.h"

int main(int /*argc*/, char** argv) try {
    using namespace chuhe::os;
    const std::filesystem::path program =
        own_folder() / CHUHE_TIER_FOLDER /
        choose_tier(CpuFeatures::current(), environment_value("CHUHE_ISA").value_or("")) /
        CHUHE_PROGRAM_NAME;
    become(program.lexically_normal(), argv);
} catch (const std::exception& error) {
    std::fprintf(stderr, "chuhe: %s\n", error.what());
    return 2;
}
