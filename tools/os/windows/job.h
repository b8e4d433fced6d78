#pragma once

#include <windows.h>

#include <array>
#include <filesystem>
#include <memory>
#include <string>

namespace chuhe::os {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Throws InputError with what GetLastError() says, unless the call has `succeeded`.
void require(bool succeeded, const std::string& failure);

/// A process in a job object. Windows kills the job's processes when its last handle closes, and so
/// when this process ends, however it ends.
struct Job {
    Handle job;
    Handle process;

    /// The program inherits the three `streams` and no other handle. `limits` are for the job, and
    /// `flags` for CreateProcess(). Throws InputError if it cannot be started.
    Job(const std::filesystem::path& program, std::wstring command_line,
        const std::filesystem::path& folder, std::array<HANDLE, 3> streams, DWORD limits,
        DWORD flags);

    /// Waits for the process to end.
    [[nodiscard]] DWORD exit_code() const;
};

}  // namespace chuhe::os
