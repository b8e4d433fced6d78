// chuhe._native, over the public library.
#pragma once

#include <chuhe/chuhe.h>
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <chrono>

namespace chuhe::python {

namespace nb = nanobind;
using namespace nb::literals;

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

/// Lets long work that has released the GIL answer Ctrl-C, which only Python can see.
class SignalWatch {
public:
    /// Runs Python's signal handlers, if it is time to look. Throws what a handler raises.
    void look() {
        if (Clock::now() - last_look_ > std::chrono::milliseconds{20}) {
            const nb::gil_scoped_acquire gil;
            if (PyErr_CheckSignals() != 0) {
                throw nb::python_error{};
            }
            last_look_ = Clock::now();
        }
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point last_look_ = Clock::now();
};

/// Moves, positions and games, which users meet as they are.
void bind_rules(nb::module_& module);
/// Records, the search and batches, which the package wraps.
void bind_services(nb::module_& module);

}  // namespace chuhe::python
