#pragma once

#include <memory>
#include <string>

#include "records/books/open.h"
#include "search/tablebase/tablebases.h"
#include "web/engine_pool.h"

namespace chuhe::web {

/// Always the same, because a browser keeps saved games by port.
inline constexpr int kDefaultPort = 9010;

/// Serves the page and its JSON interface on the loopback address, on threads of its own, for as
/// long as it lives.
class Server {
public:
    /// Port 0 means any free one. Throws InputError if the port cannot be had.
    explicit Server(int port, const EngineSetup& setup = {}, SharedBook book = built_in_book(),
                    tablebase::SharedTablebases tablebases = nullptr, Guest guest = {});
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
