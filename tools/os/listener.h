// Settings for a listening socket that the HTTP library does not offer.
#pragma once

namespace chuhe::os {

/// Before binding: lets a server start again at once on the port that it has just left, but never
/// on a port that another server still holds.
void allow_quick_restart(int socket);

/// After binding: queues a burst of connections, where a short queue would delay some by a second.
void lengthen_queue(int socket);

}  // namespace chuhe::os
