#pragma once

#include <stop_token>

namespace chuhe::os {

/// From the first call on, Ctrl-C, SIGTERM and SIGHUP request a stop on this token instead of
/// ending the process, so that long work can keep what it has finished. Half a second later, a
/// write that still waits for a pipe's reader fails. After a second, another signal ends the
/// process.
[[nodiscard]] std::stop_token interrupt_token();

/// Whether one of those has come. The token learns of it a moment later: too late to tell the end
/// of an input from a pipe whose writer died of the same Ctrl-C.
[[nodiscard]] bool is_interrupted();

/// After these, such a write fails like any other, and no signal ends the process.
void survive_closed_pipes();
void survive_file_size_limit();

}  // namespace chuhe::os
