// What the tests need of the system. Each system has a folder with its own form of these.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "tools/os/child_process.h"

namespace chuhe::test {

extern const char* const kNullDevice;

/// On Windows, all but Kill are Ctrl-C.
enum class Signal : std::uint8_t { Interrupt, Terminate, HangUp, Kill };

void send(Signal signal, int process_id);

/// A zombie that nobody has reaped yet does not count.
[[nodiscard]] bool is_running(int process_id);

/// A line for sh, which finds the programs of this build by their names. On Windows it goes to
/// cmd.exe, which has the same `&&`, `|`, `<` and `>`.
[[nodiscard]] os::Launch shell(const std::string& line, const std::string& folder = {});

/// An empty value removes the variable.
void set_variable(const std::string& name, const std::string& value);

/// Lets `program` be run from `folder`, under the same name.
void place_program(const std::filesystem::path& program, const std::filesystem::path& folder);

}  // namespace chuhe::test
