#include "tools/os/child_process.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "support/path.h"
#include "support/refuse.h"
#include "support/text.h"
#include "tools/os/windows/job.h"

namespace chuhe::os {
namespace {

constexpr DWORD kPipeBytes = 65'536;

/// A program gets one line, which its C library splits into arguments again. There, backslashes
/// are plain text unless they come before a quote: then each pair is one, and an odd one makes the
/// quote plain text.
std::string quoted_for_c_library(const std::string& word) {
    if (!word.empty() && word.find_first_of(" \t\n\v\"") == std::string::npos) {
        return word;
    }
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char byte : word) {
        text.append(byte == '"' ? backslashes + 1 : 0, '\\') += byte;
        backslashes = byte == '\\' ? backslashes + 1 : 0;
    }
    return text.append(backslashes, '\\') + '"';
}

}  // namespace

/// A pipe to or from a program. It has a name, since only such a pipe can be read with a deadline.
struct NamedPipe {
    Handle ours;
    Handle theirs;

    NamedPipe(DWORD our_access, DWORD our_mode, DWORD their_access) {
        static std::atomic<unsigned> count = 0;
        const std::string name =
            fmt::format(R"(\\.\pipe\chuhe-{}-{})", GetCurrentProcessId(), ++count);
        const auto checked = [](HANDLE end) {
            require(end != INVALID_HANDLE_VALUE, "cannot open a pipe");
            return Handle{end};
        };
        ours = checked(CreateNamedPipeA(name.c_str(), our_access | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                        our_mode | PIPE_REJECT_REMOTE_CLIENTS, 1, kPipeBytes,
                                        kPipeBytes, 0, nullptr));
        theirs =
            checked(CreateFileA(name.c_str(), their_access, 0, nullptr, OPEN_EXISTING, 0, nullptr));
    }
};

struct OutputPipe : NamedPipe {
    Handle read_is_over{CreateEventW(nullptr, TRUE, FALSE, nullptr)};

    OutputPipe()
        : NamedPipe{PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED, PIPE_WAIT,
                    GENERIC_WRITE | FILE_READ_ATTRIBUTES} {
        require(read_is_over != nullptr, "cannot open a pipe");
    }
};

struct ChildProcess::System {
    /// We keep the program's end as well, so that a write fails only because the pipe is full.
    NamedPipe input{PIPE_ACCESS_OUTBOUND, PIPE_NOWAIT, GENERIC_READ | FILE_WRITE_ATTRIBUTES};
    std::array<OutputPipe, 2> outputs;
    std::optional<Job> job;
};

ChildProcess::ChildProcess(const Launch& launch, std::stop_token stop)
    : stop_{std::move(stop)}, system_{std::make_unique<System>()} {
    const std::filesystem::path program = require_program(launch);
    // Windows would hand these to cmd.exe, which reads commands out of their arguments.
    if (const std::string kind = program.extension().string();
        equals_ignoring_case(kind, ".bat") || equals_ignoring_case(kind, ".cmd")) {
        refuse("cannot start {}: a batch file needs a shell; write cmd=cmd arg=/c arg=FILE",
               in_quotes(launch.program));
    }
    std::string line = '"' + program.string() + '"';
    for (const std::string& argument : launch.arguments) {
        line += ' ' + quoted_for_c_library(argument);
    }
    // A missing DLL or a crash must not wait in a dialog. With a hidden console of its own, the
    // program is out of reach of Ctrl-C.
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);
    auto& [output, error] = system_->outputs;
    system_->job.emplace(
        program, utf8_path(line).native(), utf8_path(launch.directory),
        std::array{system_->input.theirs.get(), output.theirs.get(), error.theirs.get()},
        JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, CREATE_NO_WINDOW);
    id_ = static_cast<int>(GetProcessId(system_->job->process.get()));
    output.theirs.reset();
    error.theirs.reset();
}

ChildProcess::~ChildProcess() {
    end(Deadline{});
}

std::size_t ChildProcess::write_some(std::string_view bytes, int milliseconds) {
    // A pipe that does not wait may take none of a piece that it cannot take whole.
    const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 4096));
    DWORD written = 0;
    WriteFile(system_->input.ours.get(), bytes.data(), size, &written, nullptr);
    if (written == 0 && milliseconds > 0) {
        Sleep(1);
    }
    return written;
}

// A read is begun on each pipe, and withdrawn unless it ends in time. None is left waiting, since
// the next call may come from another thread, and a thread's reads end with it.
bool ChildProcess::receive(int milliseconds) {
    std::array<std::array<char, kPipeBytes>, 2> blocks;
    std::array<OVERLAPPED, 2> reads{};
    std::vector<HANDLE> events;
    bool has_news = false;
    for (std::size_t i = 0; i < reads.size(); ++i) {
        if (!outputs_[i].is_open) {
            continue;
        }
        const OutputPipe& pipe = system_->outputs[i];
        reads[i].hEvent = pipe.read_is_over.get();
        if (ReadFile(pipe.ours.get(), blocks[i].data(), kPipeBytes, nullptr, &reads[i]) ||
            GetLastError() == ERROR_IO_PENDING) {
            events.push_back(reads[i].hEvent);
        } else {
            outputs_[i].is_open = false;
            has_news = true;
        }
    }
    events.push_back(system_->job->process.get());
    WaitForMultipleObjects(static_cast<DWORD>(events.size()), events.data(), FALSE,
                           has_news ? 0 : static_cast<DWORD>(milliseconds));
    for (std::size_t i = 0; i < reads.size(); ++i) {
        if (HANDLE pipe = system_->outputs[i].ours.get(); outputs_[i].is_open) {
            CancelIoEx(pipe, &reads[i]);
            DWORD count = 0;
            // A pipe that has closed meanwhile fails the next read.
            has_news |= GetOverlappedResult(pipe, &reads[i], &count, TRUE) ||
                        GetLastError() != ERROR_OPERATION_ABORTED;
            if (count > 0) {
                outputs_[i].add({blocks[i].data(), count});
            }
        }
    }
    return has_news;
}

bool ChildProcess::has_exited() const {
    return WaitForSingleObject(system_->job->process.get(), 0) == WAIT_OBJECT_0;
}

std::string ChildProcess::kill() {
    // The status by which a Unix shell reports a kill.
    constexpr UINT kKilled = 137;
    TerminateJobObject(system_->job->job.get(), kKilled);
    const DWORD code = system_->job->exit_code();
    return code >= ERROR_SEVERITY_WARNING ? fmt::format("exception {:#x}", code)
                                          : fmt::format("exit status {}", code);
}

}  // namespace chuhe::os
