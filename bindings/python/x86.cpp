// chuhe._x86 runs on any processor, and says which of the other modules does.
#include <nanobind/nanobind.h>
#include <nanobind/stl/string_view.h>

#include "support/error.h"
#include "support/x86/tier_choice.h"

NB_MODULE(_x86, module) {
    module.def("choose_tier", [](std::string_view wanted) {
        try {
            return chuhe::os::choose_tier(chuhe::os::CpuFeatures::current(), wanted);
        } catch (const chuhe::InputError& error) {
            throw nanobind::import_error(error.what());
        }
    });
}
