// Finding programs, and handing work over to them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace chuhe::os {

[[nodiscard]] std::filesystem::path own_program();
[[nodiscard]] std::filesystem::path own_folder();

/// Those on PATH, and on Linux then Debian's folder of games.
[[nodiscard]] std::vector<std::filesystem::path> program_folders();

/// Has `program` take this one's place, with its arguments and streams. Throws if it cannot.
[[noreturn]] void become(const std::filesystem::path& program, char** argv);

/// False if no browser could be started. The browser outlives this process.
[[nodiscard]] bool open_in_browser(std::string address);

}  // namespace chuhe::os
