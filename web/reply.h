#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>

namespace chuhe::web {

enum class Status : std::uint16_t {
    Ok = 200,
    BadRequest = 400,
    Forbidden = 403,
    NotFound = 404,
    WrongMethod = 405,
    TooLarge = 413,
    WrongEncoding = 415,
    InternalError = 500,
    Busy = 503
};

/// A request is turned down with a status of its own. An InputError is a BadRequest.
class Refusal : public std::runtime_error {
public:
    Refusal(Status status, const std::string& message)
        : std::runtime_error{message}, status_{status} {}

    [[nodiscard]] Status status() const { return status_; }

private:
    Status status_;
};

/// Sends one line to the client. Safe from any thread.
using SendLine = std::function<void(const std::string&)>;

/// Work that answers line by line. The token stops it when the client has left.
using Stream = std::function<void(const SendLine&, const std::stop_token&)>;

struct Reply {
    std::string body{};
    std::string_view content_type = "application/json";
    /// If set, it gives the body.
    Stream stream{};
    /// A JSON list of sentences, in ASCII, for a body that has no place for them.
    std::string warnings{};
};

/// The body of every refusal: {"error": message}.
[[nodiscard]] std::string error_document(std::string_view message);

}  // namespace chuhe::web
