#pragma once

#include <memory>
#include <string>

#include "web/routes.h"

namespace chuhe::web {

/// Always the same, because a browser keeps saved games by port.
inline constexpr int kDefaultPort = 9010;
inline constexpr std::size_t kMaxBodyBytes = std::size_t{16} << 20U;
/// For the route `games`, whose body is a whole collection.
inline constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20U;

/// Serves the page and its JSON interface on the loopback address, on threads of its own, for as
/// long as it lives.
class Server {
public:
    /// Port 0 means any free one. Throws InputError if the port cannot be had.
    explicit Server(int port, Resources resources = {});
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    /// Stops every search, and waits for the requests in hand.
    ~Server();

    [[nodiscard]] int port() const;
    /// Such as "http://127.0.0.1:9010/".
    [[nodiscard]] std::string address() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace chuhe::web
