#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>

#include "support/error.h"
#include "tools/os/descriptor.h"

namespace chuhe::os {
namespace {

/// A game takes eight descriptors, and the usual soft limit is 1,024.
bool raise_descriptor_limit() {
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) {
        return false;
    }
    limit.rlim_cur = limit.rlim_max;
    return setrlimit(RLIMIT_NOFILE, &limit) == 0;
}

}  // namespace

Pipe Pipe::open() {
    [[maybe_unused]] static const bool is_raised = raise_descriptor_limit();
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw InputError{"cannot open a pipe: " + last_error()};
    }
    return {Descriptor{ends[0]}, Descriptor{ends[1]}};
}

}  // namespace chuhe::os
