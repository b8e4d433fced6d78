#include "tools/os/listener.h"

#include <sys/socket.h>

namespace chuhe::os {

// The server works without either setting, so a failure is not an error.

void allow_quick_restart(int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
}

void lengthen_queue(int socket) {
    listen(socket, SOMAXCONN);
}

}  // namespace chuhe::os
