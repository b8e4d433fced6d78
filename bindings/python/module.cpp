#include <exception>

#include "bindings/python/bindings.h"

// A daemon thread may still be searching while the process exits, so no static object, such as the
// network, may be destroyed. The linker's --wrap sends their destructors here to be registered.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" int __wrap___cxa_atexit(void (* /*destroy*/)(void*), void* /*object*/,
                                   void* /*module*/) {
    return 0;
}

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
