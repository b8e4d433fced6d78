// The page and its JSON interface, which docs/browser.md describes, as one function from a request
// to a reply. It knows no socket, process or file, and starts no thread, so HTTP is only one way to
// call it. Nothing is kept between requests, so no client can disturb another.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <stop_token>
#include <string>
#include <string_view>

#include "records/books/open.h"
#include "search/tablebase/tablebases.h"
#include "web/engine_pool.h"
#include "web/limits.h"

namespace chuhe::web {

struct Request {
    /// Such as "/main.js" or "/api/v1/position".
    std::string path;
    std::string body{};
    std::multimap<std::string, std::string> parameters{};
};

/// By their numbers in HTTP.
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

/// Takes one line of an answer, without its line feed.
using SendLine = std::function<void(const std::string&)>;

/// Work that answers line by line, on the calling thread, until it is done or the token stops it.
/// It does not throw: a failure is its last line.
using Stream = std::function<void(const SendLine&, const std::stop_token&)>;

struct Reply {
    Status status = Status::Ok;
    std::string body{};
    std::string_view content_type = "application/json";
    /// If set, it gives the body.
    Stream stream{};
    /// A JSON list of sentences, in ASCII, for a body that has no place for them.
    std::string warnings{};
};

/// What the routes are given to work with.
struct Resources {
    /// Applied to each of Chuhe's engines. May be empty.
    EngineSetup setup{};
    SharedBook book = built_in_book();
    /// Null for none.
    tablebase::SharedTablebases tablebases{};
    Guest guest{};
};

/// The resources, and the engines made from them. Any number of threads may share one.
struct Services {
    explicit Services(Resources given) : resources{std::move(given)} {}

    Resources resources;
    EnginePool searchers{kMaxSearches, resources.setup};
    /// For work of a few milliseconds, which should not wait for the searches.
    EnginePool explainers{2, resources.setup};
};

/// Does not throw: a bad request gets a refusal. `services` must outlive the reply.
[[nodiscard]] Reply answer(Services& services, Request request);

/// "GET" or "POST", or "" if there is nothing at the path.
[[nodiscard]] std::string_view method_of(std::string_view path);

/// A reply with the body {"error": cause}.
[[nodiscard]] Reply refusal(Status status, std::string_view cause);

}  // namespace chuhe::web
