#pragma once

#include <stop_token>

namespace chuhe::os {

/// From the first call on, Ctrl-C and SIGTERM request a stop on this token instead of ending the
/// process, so that long work can keep what it has finished. A second Ctrl-C ends the process.
[[nodiscard]] std::stop_token interrupt_token();

}  // namespace chuhe::os
