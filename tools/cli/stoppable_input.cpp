#include "tools/cli/stoppable_input.h"

#include <chrono>

#include "support/refuse.h"
#include "tools/os/file.h"
#include "tools/os/interrupt.h"

namespace chuhe::cli {

StoppableInput::StoppableInput(const std::filesystem::path& path)
    : file_{path.empty() ? os::duplicate(os::Stream::Input)
                         : os::open_file(path, os::Access::Read)} {
    if (!file_.is_open()) {
        const std::string cause = os::last_error();
        refuse("cannot read {}: {}", path.empty() ? "standard input" : path.string(), cause);
    }
}

StoppableInput::int_type StoppableInput::underflow() {
    while (!os::is_interrupted()) {
        if (!os::wait_for_input(file_, std::chrono::milliseconds{100})) {
            continue;
        }
        const std::int64_t count = os::read_some(file_, buffer_);
        if (count < 0) {
            break;
        }
        setg(buffer_.data(), buffer_.data(), buffer_.data() + count);
        return count == 0 ? traits_type::eof() : traits_type::to_int_type(buffer_[0]);
    }
    // The stream catches this, and turns bad. An end of file would make half a game look whole.
    refuse("reading stopped");
}

}  // namespace chuhe::cli
