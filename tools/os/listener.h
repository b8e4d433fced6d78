// Settings for a listening socket that the HTTP library does not offer.
#pragma once

#include <chrono>
#include <string>

namespace chuhe::os {

/// Before binding: lets a server start again at once on the port that it has just left, but never
/// on a port that another server still holds.
void allow_quick_restart(int socket);

[[nodiscard]] std::string why_binding_failed();

/// After binding: queues a burst of connections, where a short queue would delay some by a second.
void lengthen_queue(int socket);

/// Ends this process's connections on a local port that have had no answer for `deadline`, and
/// whose client has sent something within half of that. Such a request is still trickling in. Only
/// on Linux.
void drop_slow_senders(int port, std::chrono::milliseconds deadline);

}  // namespace chuhe::os
