#pragma once

#include <chrono>
#include <functional>
#include <stop_token>
#include <string_view>

#include "web/reply.h"

namespace chuhe::web {

struct Connection {
    /// False if the client has left.
    std::function<bool(std::string_view)> write;
    std::function<bool()> is_open;
};

/// Runs `stream` on this thread, and stops it when the client leaves, `longest` has passed or
/// `shutdown` is requested. An exception becomes a last line, as error_document() writes it.
void run_stream(const Stream& stream, const Connection& client, std::chrono::milliseconds longest,
                const std::stop_token& shutdown);

}  // namespace chuhe::web
