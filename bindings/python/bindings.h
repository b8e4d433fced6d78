// chuhe._native, over the public library. chuhe/_native.pyi gives its types.
#pragma once

#include <chuhe/chuhe.h>
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

namespace chuhe::python {

namespace nb = nanobind;
using namespace nb::literals;

/// Moves, positions and games, which users meet as they are.
void bind_rules(nb::module_& module);
/// Records, the search and batches, which the package wraps.
void bind_services(nb::module_& module);

}  // namespace chuhe::python
