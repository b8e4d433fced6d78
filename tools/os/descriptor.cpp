#include "tools/os/descriptor.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "bitboard/error.h"

namespace chuhe::os {

void Descriptor::close() {
    if (is_open()) {
        ::close(std::exchange(number_, -1));
    }
}

Pipe Pipe::open() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw InputError{"cannot open a pipe: " + last_error()};
    }
    return {Descriptor{ends[0]}, Descriptor{ends[1]}};
}

std::string last_error() {
    return std::generic_category().message(errno);
}

}  // namespace chuhe::os
