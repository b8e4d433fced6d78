#include "tools/os/listener.h"

namespace chuhe::os {

// Windows does so unasked. Its SO_REUSEADDR would let two servers share a port.
void allow_quick_restart(int /*socket*/) {}

// A second listen() changes nothing here, so the build gives the library a long queue.
void lengthen_queue(int /*socket*/) {}

// Windows has no list of a process's sockets.
void drop_slow_senders(int /*port*/, std::chrono::milliseconds /*deadline*/) {}

// The library's later calls may have cleared the error.
std::string why_binding_failed() {
    return "it is already in use, or Windows has reserved it";
}

}  // namespace chuhe::os
