#include <exception>

#include "bindings/python/bindings.h"

NB_MODULE(_native, module) {
    namespace nb = nanobind;
    // The shared moves live as long as the process.
    nb::set_leak_warnings(false);
    nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
        try {
            std::rethrow_exception(thrown);
        } catch (const chuhe::InputError& error) {
            PyErr_Format(PyExc_ValueError, "%s", error.what());
        }
    });
    module.attr("version") = chuhe::version();
    chuhe::python::bind_rules(module);
    chuhe::python::bind_services(module);
}
