// The Windows program starts no other programs. Making a ChildProcess fails with the reason, so
// the rest of this file only satisfies the linker.
#include "tools/os/child_process.h"

#include <windows.h>

#include "support/error.h"

namespace chuhe::os {
namespace {

[[noreturn]] void refuse_to_start() {
    throw InputError{"only the Linux build of Chuhe can run other engines"};
}

}  // namespace

std::filesystem::path locate_program(const Launch& launch) {
    if (!launch.program.empty()) {
        refuse_to_start();
    }
    constexpr DWORD kLongestPath = 32'768;
    std::wstring path(kLongestPath, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
    return path;
}

OrphanGuard::OrphanGuard() {
    refuse_to_start();
}

OrphanGuard::~OrphanGuard() = default;

Pipe Pipe::open() {
    refuse_to_start();
}

ChildProcess::ChildProcess(const Launch& /*launch*/, std::stop_token /*stop*/) {}

ChildProcess::Status ChildProcess::write(std::string_view /*bytes*/, Deadline /*deadline*/) {
    return Status::Ended;
}

ChildProcess::Line ChildProcess::read_line(Deadline /*deadline*/) {
    return {.status = Status::Ended};
}

const std::string& ChildProcess::end(Deadline /*deadline*/) {
    return ending_;
}

}  // namespace chuhe::os
