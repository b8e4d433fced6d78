// HTTP, and who may use it. Any site that the user visits can make the browser send requests here,
// so a request must name this server as its host, and come from this server's page or from no page.

#include "tools/serve/server.h"

#include <fmt/format.h>
#include <httplib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>

#include "support/error.h"
#include "support/text.h"
#include "tools/os/listener.h"
#include "tools/os/memory.h"
#include "tools/serve/streaming.h"
#include "web/limits.h"
#include "web/page.h"
#include "web/routes.h"

namespace chuhe::web {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
/// A connection holds one until its request has come, so there are many. An idle one costs little.
constexpr std::size_t kWorkers = 256;
constexpr std::size_t kExplainers = 2;

struct Route {
    std::string_view method;
    std::string_view path;
    Reply (*answer)(const Request&);
};

constexpr std::array kRoutes{Route{"GET", "/api/v1/about", answer_about},
                             Route{"POST", "/api/v1/position", answer_position},
                             Route{"POST", "/api/v1/move", answer_move},
                             Route{"POST", "/api/v1/line", answer_line},
                             Route{"POST", "/api/v1/setup", answer_setup},
                             Route{"POST", "/api/v1/book", answer_book},
                             Route{"POST", "/api/v1/tablebase", answer_tablebase},
                             Route{"POST", "/api/v1/search", answer_search},
                             Route{"POST", "/api/v1/review", answer_review},
                             Route{"POST", "/api/v1/eval", answer_eval},
                             Route{"POST", "/api/v1/tree", answer_tree},
                             Route{"POST", "/api/v1/import", answer_import},
                             Route{"POST", "/api/v1/games", answer_games},
                             Route{"POST", "/api/v1/diagram", answer_diagram},
                             Route{"POST", "/api/v1/export", answer_export}};

const Route* find_route(std::string_view path) {
    const auto* const route = std::ranges::find(kRoutes, path, &Route::path);
    return route == kRoutes.end() ? nullptr : route;
}

/// The policy lets the page load only from here, and forbids it to turn any string into markup.
httplib::Headers protective_headers() {
    return {{"Content-Security-Policy",
             "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
             "img-src 'self' blob:; object-src 'none'; require-trusted-types-for 'script'"},
            {"Cross-Origin-Resource-Policy", "same-origin"},
            {"X-Content-Type-Options", "nosniff"},
            {"Cache-Control", "no-store"}};
}

/// The library would compress every answer, which on loopback only costs time, and would cut
/// streams to a range. It has no switch for either, but the request that it lends is its own copy.
void ask_for_plain_answer(const httplib::Request& request) {
    auto& own = const_cast<httplib::Request&>(request);
    own.headers.erase("Accept-Encoding");
    own.ranges.clear();
}

/// Reads to the end even past the limit, so that the client gets to hear the refusal.
std::string read_body(const httplib::Request& request, const httplib::ContentReader& reader) {
    if (request.is_multipart_form_data() || request.has_header("Content-Encoding")) {
        throw Refusal{Status::WrongEncoding, "send the body as it is: not as a form, nor packed"};
    }
    if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding")) {
        return {};
    }
    std::string body;
    std::size_t size = 0;
    const bool complete = reader([&](const char* data, std::size_t length) {
        size += length;
        if (size <= kMaxBodyBytes) {
            body.append(data, length);
        }
        return size <= 4 * kMaxBodyBytes;
    });
    const auto declared = parse_integer<std::size_t>(request.get_header_value("Content-Length"));
    if (std::max(size, declared.value_or(0)) > kMaxBodyBytes) {
        throw Refusal{Status::TooLarge,
                      fmt::format("a body holds at most {} MB", kMaxBodyBytes >> 20U)};
    }
    if (!complete) {
        throw InputError{"the body was cut short"};
    }
    return body;
}

/// cpp-httplib 0.12 to 0.14.1 can tell only by writing. Clients pass over empty lines.
bool has_client(auto& sink) {
    if constexpr (requires { sink.is_writable(); }) {
        return sink.is_writable();
    } else {
        return sink.write("\n", 1);
    }
}

void refuse(httplib::Response& response, Status status, std::string_view message) {
    response.status = static_cast<int>(status);
    response.set_content(error_document(message), "application/json");
}

}  // namespace

struct Server::State {
    EnginePool searchers;
    EnginePool explainers;
    SharedBook book;
    tablebase::SharedTablebases tablebases;
    Guest guest;
    std::stop_source shutdown;
    httplib::Server http;
    int port = 0;
    std::jthread listener;
    std::jthread caretaker;

    State(const EngineSetup& setup, SharedBook opened, tablebase::SharedTablebases tables,
          Guest other)
        : searchers{kMaxSearches, setup},
          explainers{kExplainers, setup},
          book{std::move(opened)},
          tablebases{std::move(tables)},
          guest{std::move(other)} {}

    /// Whether `name` is this server, as a Host or an Origin header spells it.
    [[nodiscard]] bool is_own(std::string_view name, std::string_view scheme) const {
        return std::ranges::any_of(std::array{kLoopback, "localhost"}, [&](const char* host) {
            return equals_ignoring_case(name, fmt::format("{}{}:{}", scheme, host, port)) ||
                   (port == 80 && equals_ignoring_case(name, fmt::format("{}{}", scheme, host)));
        });
    }

    void check_sender(const httplib::Request& request) const {
        const std::string host = request.get_header_value("Host");
        if (request.get_header_value_count("Host") != 1 || !is_own(host, "")) {
            throw Refusal{Status::Forbidden,
                          fmt::format("the host {} is not this server; use {}:{}", in_quotes(host),
                                      kLoopback, port)};
        }
        for (const auto& [name, origin] : request.headers) {
            if (equals_ignoring_case(name, "Origin") && !is_own(origin, "http://")) {
                throw Refusal{Status::Forbidden, fmt::format("a page at {} may not use this server",
                                                             in_quotes(origin))};
            }
        }
    }

    Reply answer(const httplib::Request& request, std::string_view body,
                 httplib::Response& response) {
        check_sender(request);
        const Route* const route = find_route(request.path);
        std::optional<Reply> file = page_file(request.path);
        if (!route && !file) {
            throw Refusal{Status::NotFound, "there is nothing at " + in_quotes(request.path)};
        }
        const std::string_view method = route ? route->method : "GET";
        if ((request.method == "HEAD" ? "GET" : request.method) != method) {
            response.set_header("Allow", std::string{method});
            throw Refusal{Status::WrongMethod, fmt::format("use {} for {}", method, request.path)};
        }
        if (!route) {
            return *std::move(file);
        }
        return route->answer({.body = body,
                              .game = request.get_param_value("game"),
                              .wants_titles = request.get_param_value("titles") != "no",
                              .searchers = &searchers,
                              .explainers = &explainers,
                              .guest = &guest,
                              .book = book,
                              .tablebases = tablebases});
    }

    void send(Reply reply, httplib::Response& response) const {
        response.status = static_cast<int>(Status::Ok);
        if (!reply.warnings.empty()) {
            response.set_header("Chuhe-Warnings", reply.warnings);
        }
        if (!reply.stream) {
            response.set_content(reply.body, std::string{reply.content_type});
            return;
        }
        response.set_chunked_content_provider(
            "application/x-ndjson", [stream = std::move(reply.stream), stop = shutdown.get_token()](
                                        std::size_t /*offset*/, httplib::DataSink& sink) {
                const auto write = [&sink](std::string_view text) {
                    return sink.write(text.data(), text.size());
                };
                const auto is_open = [&sink] { return has_client(sink); };
                run_stream(stream, {.write = write, .is_open = is_open}, kMaxStreamTime, stop);
                sink.done();
                return true;
            });
    }

    /// `reader` is null for a request whose body is of no use.
    void serve(const httplib::Request& request, httplib::Response& response,
               const httplib::ContentReader* reader) {
        try {
            send(answer(request, reader ? read_body(request, *reader) : "", response), response);
        } catch (const Refusal& refusal) {
            refuse(response, refusal.status(), refusal.what());
        } catch (const InputError& error) {
            refuse(response, Status::BadRequest, error.what());
        } catch (const std::exception& error) {
            refuse(response, Status::InternalError, error.what());
        }
    }

    void configure() {
        http.new_task_queue = [] { return new httplib::ThreadPool{kWorkers}; };
        // One request to a connection. Otherwise the unread body of a refused request would be
        // taken for the next request, with whatever Host and Origin its sender had put there.
        http.set_keep_alive_max_count(1);
        http.set_keep_alive_timeout(1);
        http.set_tcp_nodelay(true);
        http.set_default_headers(protective_headers());
        http.set_pre_routing_handler([this](const auto& request, auto& response) {
            ask_for_plain_answer(request);
            if (request.method == "POST" && find_route(request.path)) {
                return httplib::Server::HandlerResponse::Unhandled;
            }
            serve(request, response, nullptr);
            return httplib::Server::HandlerResponse::Handled;
        });
        http.Post(".*", [this](const httplib::Request& request, httplib::Response& response,
                               const httplib::ContentReader& reader) {
            serve(request, response, &reader);
        });
    }

    /// What the library does not do: it waits for each byte afresh, and memory stays with a worker.
    void take_care(const std::stop_token& stop) const {
        std::mutex mutex;
        std::condition_variable_any alarm;
        for (std::unique_lock lock{mutex}; !stop.stop_requested();) {
            os::drop_slow_senders(port, kArrivalDeadline);
            os::release_free_memory();
            alarm.wait_for(lock, stop, std::chrono::seconds{1}, [] { return false; });
        }
    }

    void bind(int wanted) {
        int socket = -1;
        http.set_socket_options([&socket](int created) {
            socket = created;
            os::allow_quick_restart(created);
        });
        if (wanted == 0) {
            port = http.bind_to_any_port(kLoopback);
        } else if (http.bind_to_port(kLoopback, wanted)) {
            port = wanted;
        }
        if (port <= 0) {
            const std::string cause = errno == EADDRINUSE ? "it is already in use"
                                                          : std::generic_category().message(errno);
            throw InputError{fmt::format("cannot listen on port {}: {}; choose another with --port",
                                         wanted, cause)};
        }
        http.set_socket_options(nullptr);
        os::lengthen_queue(socket);
    }
};

Server::Server(int port, const EngineSetup& setup, SharedBook book,
               tablebase::SharedTablebases tablebases, Guest guest)
    : state_{std::make_unique<State>(setup, std::move(book), std::move(tablebases),
                                     std::move(guest))} {
    state_->configure();
    state_->bind(port);
    state_->listener = std::jthread{[this] { state_->http.listen_after_bind(); }};
    state_->caretaker =
        std::jthread{[this](const std::stop_token& stop) { state_->take_care(stop); }};
    // Until then, the library would miss a stop.
    while (!state_->http.is_running()) {
        std::this_thread::sleep_for(Milliseconds{1});
    }
}

Server::~Server() {
    state_->shutdown.request_stop();
    state_->http.stop();
    state_->listener.join();
}

int Server::port() const {
    return state_->port;
}

std::string Server::address() const {
    return fmt::format("http://{}:{}/", kLoopback, port());
}

}  // namespace chuhe::web
