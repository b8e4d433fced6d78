// For the launcher, which exists only on Linux.
#pragma once

#include <filesystem>

namespace chuhe::os {

/// The folder of the running program, whatever links led to it.
[[nodiscard]] std::filesystem::path own_folder();

/// Replaces this process with another program. Throws InputError if that cannot be run.
[[noreturn]] void become(const std::filesystem::path& program, char* const* argv);

}  // namespace chuhe::os
