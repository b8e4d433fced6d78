// chuhe._native, over the public library.
#pragma once

#include <chuhe/chuhe.h>
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <cxxabi.h>
#include <chrono>
#include <thread>

namespace chuhe::python {

namespace nb = nanobind;
using namespace nb::literals;

/// Releases the GIL for as long as it lives.
class ReleasedGil {
public:
    ReleasedGil() = default;
    ReleasedGil(const ReleasedGil&) = delete;
    ReleasedGil& operator=(const ReleasedGil&) = delete;
    ~ReleasedGil() { take(); }

    /// Holds the GIL for `work`, and from then on if that throws.
    void hold_for(const auto& work) {
        take();
        unless_exiting(work);
        state_ = PyEval_SaveThread();
    }

    /// Lets long work answer Ctrl-C, which only Python can see. Throws what a handler raises.
    void heed_signals() {
        if (Clock::now() - last_look_ > std::chrono::milliseconds{20}) {
            hold_for([] {
                if (PyErr_CheckSignals() != 0) {
                    throw nb::python_error{};
                }
            });
            last_look_ = Clock::now();
        }
    }

private:
    using Clock = std::chrono::steady_clock;

    /// At exit, Python ends a daemon thread that wants the GIL by unwinding its stack, which
    /// aborts the process in a destructor. The thread sleeps instead, as it does from Python 3.14.
    static void unless_exiting(const auto& work) try {
        work();
    } catch (const abi::__forced_unwind&) {
        for (;;) {
            std::this_thread::sleep_for(std::chrono::hours{1});
        }
    }

    void take() {
        if (PyThreadState* const state = std::exchange(state_, nullptr)) {
            unless_exiting([state] { PyEval_RestoreThread(state); });
        }
    }

    PyThreadState* state_ = PyEval_SaveThread();
    Clock::time_point last_look_ = Clock::now();
};

using WithoutGil = nb::call_guard<ReleasedGil>;

using MoveList = nb::typed<nb::list, Move>;
/// Of legal moves. Making an object costs more than finding a move, so each is made only once.
MoveList list_of(const std::vector<Move>& moves);

/// Moves, positions and games, which users meet as they are.
void bind_rules(nb::module_& module);
/// Records, the search and batches, which the package wraps.
void bind_services(nb::module_& module);

}  // namespace chuhe::python
