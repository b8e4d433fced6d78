// The installed `chuhe`: it becomes the build of the program that suits the processor.
#include <cstdio>
#include <exception>
#include <string>

#include "support/x86/tier_choice.h"
#include "tools/os/environment.h"
#include "tools/os/own_program.h"

int main(int /*argc*/, char** argv) {
    using namespace chuhe;
    try {
        const std::string tier{os::choose_tier(os::CpuFeatures::current(),
                                               os::environment_value("CHUHE_ISA").value_or(""))};
        os::become(os::own_folder() / CHUHE_TIER_FOLDER / tier / "chuhe", argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "chuhe: %s\n", error.what());
        return 2;
    }
}
