#include <fcntl.h>
#include <unistd.h>

#include <array>

#include "support/error.h"
#include "tools/os/descriptor.h"

namespace chuhe::os {

Pipe Pipe::open() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw InputError{"cannot open a pipe: " + last_error()};
    }
    return {Descriptor{ends[0]}, Descriptor{ends[1]}};
}

}  // namespace chuhe::os
