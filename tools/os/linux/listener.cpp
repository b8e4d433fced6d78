#include "tools/os/listener.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <cerrno>
#include <filesystem>

#include "support/text.h"
#include "tools/os/descriptor.h"

namespace chuhe::os {

// The server works without either setting, so a failure is not an error.

void allow_quick_restart(int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
}

std::string why_binding_failed() {
    return errno == EADDRINUSE ? "it is already in use" : last_error();
}

void lengthen_queue(int socket) {
    listen(socket, SOMAXCONN);
}

void drop_slow_senders(int port, std::chrono::milliseconds deadline) {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator{"/proc/self/fd", ignored}) {
        if (!entry.is_socket(ignored)) {
            continue;
        }
        // A copy, since the number may be closed and given to a new connection meanwhile.
        const int number = parse_integer<int>(entry.path().filename().string()).value_or(-1);
        const Descriptor socket{fcntl(number, F_DUPFD_CLOEXEC, 0)};
        sockaddr_in address{};
        socklen_t address_size = sizeof address;
        tcp_info info{};
        socklen_t info_size = sizeof info;
        if (getsockname(socket.number(), reinterpret_cast<sockaddr*>(&address), &address_size) ==
                0 &&
            address.sin_family == AF_INET && ntohs(address.sin_port) == port &&
            getsockopt(socket.number(), IPPROTO_TCP, TCP_INFO, &info, &info_size) == 0 &&
            info.tcpi_state == TCP_ESTABLISHED && info.tcpi_last_data_sent > deadline.count() &&
            info.tcpi_last_data_recv < deadline.count() / 2) {
            shutdown(socket.number(), SHUT_RDWR);
        }
    }
}

}  // namespace chuhe::os
