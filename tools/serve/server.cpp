// The routes over HTTP, and who may use them. Any site that the user visits can make the browser
// send requests here, so a request must name this server as its host, and come from this server's
// page or from no page.

#include "tools/serve/server.h"

#include <fmt/format.h>
#include <httplib.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "support/error.h"
#include "support/text.h"
#include "tools/os/listener.h"
#include "tools/os/memory.h"

namespace chuhe::web {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
/// A connection holds one until its request has come, so there are many. An idle one costs little.
constexpr std::size_t kWorkers = 256;
/// For a whole request to arrive. One that falls silent is given half as long.
constexpr Milliseconds kArrivalDeadline = std::chrono::seconds{10};
constexpr Milliseconds kMaxStreamTime = std::chrono::minutes{15};

/// A thread that does `chore` once in each period, for as long as it lives.
std::jthread every(Milliseconds period, std::function<void()> chore) {
    return std::jthread{[period, chore = std::move(chore)](const std::stop_token& stop) {
        std::mutex mutex;
        std::condition_variable_any alarm;
        for (std::unique_lock lock{mutex}; !stop.stop_requested();) {
            chore();
            alarm.wait_for(lock, stop, period, [] { return false; });
        }
    }};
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

/// Fills `body`, or gives a refusal. It reads on past the limit, so that the client gets to hear
/// the refusal.
std::optional<Reply> read_body(const httplib::Request& request,
                               const httplib::ContentReader& reader, std::size_t limit,
                               std::string& body) {
    if (request.is_multipart_form_data() || request.has_header("Content-Encoding")) {
        return refusal(Status::WrongEncoding, "send the body as it is: not as a form, nor packed");
    }
    if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding")) {
        return std::nullopt;
    }
    std::size_t size = 0;
    const bool complete = reader([&](const char* data, std::size_t length) {
        size += length;
        if (size <= limit) {
            body.append(data, length);
        }
        return size <= limit + (3 * kMaxBodyBytes);
    });
    const auto declared = parse_integer<std::size_t>(request.get_header_value("Content-Length"));
    if (std::max(size, declared.value_or(0)) > limit) {
        return refusal(Status::TooLarge, fmt::format("a body holds at most {} MB", limit >> 20U));
    }
    if (!complete) {
        return refusal(Status::BadRequest, "the body was cut short");
    }
    return std::nullopt;
}

/// cpp-httplib 0.12 to 0.14.1 can tell only by writing. Clients pass over empty lines.
bool has_client(auto& sink) {
    if constexpr (requires { sink.is_writable(); }) {
        return sink.is_writable();
    } else {
        return sink.write("\n", 1);
    }
}

/// Runs `stream` on this thread, and stops it when the client leaves, its time is up or the server
/// shuts down.
void pour(const Stream& stream, httplib::DataSink& sink, const std::stop_token& shutdown) {
    constexpr Milliseconds kTick{10};
    constexpr int kTicksPerHeartbeat = 25;
    const auto deadline = std::chrono::steady_clock::now() + kMaxStreamTime;
    std::stop_source stop;
    std::mutex writing;
    // A deep search is silent for many seconds, and only a write is sure to show that the client
    // has left. So an empty line goes out now and then.
    const std::jthread watchman = every(kTick, [&, tick = 0]() mutable {
        const std::scoped_lock lock{writing};
        const bool present =
            ++tick % kTicksPerHeartbeat == 0 ? sink.write("\n", 1) : has_client(sink);
        if (!present || shutdown.stop_requested() || std::chrono::steady_clock::now() >= deadline) {
            stop.request_stop();
        }
    });
    const auto send = [&](const std::string& line) {
        const std::scoped_lock lock{writing};
        if (!sink.write((line + '\n').c_str(), line.size() + 1)) {
            stop.request_stop();
        }
    };
    stream(send, stop.get_token());
}

}  // namespace

struct Server::State {
    Services services;
    std::stop_source shutdown;
    httplib::Server http;
    int port = 0;
    std::jthread listener;
    std::jthread caretaker;

    explicit State(Resources resources) : services{std::move(resources)} {
        services.searchers.fill();
        services.explainers.fill();
    }

    /// Whether `name` is this server, as a Host or an Origin header spells it.
    [[nodiscard]] bool is_own(std::string_view name, std::string_view scheme) const {
        return std::ranges::any_of(std::array{kLoopback, "localhost"}, [&](const char* host) {
            return equals_ignoring_case(name, fmt::format("{}{}:{}", scheme, host, port)) ||
                   (port == 80 && equals_ignoring_case(name, fmt::format("{}{}", scheme, host)));
        });
    }

    [[nodiscard]] std::optional<Reply> refuse_stranger(const httplib::Request& request) const {
        const std::string host = request.get_header_value("Host");
        if (request.get_header_value_count("Host") != 1 || !is_own(host, "")) {
            return refusal(Status::Forbidden,
                           fmt::format("the host {} is not this server; use {}:{}", in_quotes(host),
                                       kLoopback, port));
        }
        for (const auto& [name, origin] : request.headers) {
            if (equals_ignoring_case(name, "Origin") && !is_own(origin, "http://")) {
                return refusal(
                    Status::Forbidden,
                    fmt::format("a page at {} may not use this server", in_quotes(origin)));
            }
        }
        return std::nullopt;
    }

    /// `reader` is null for a request whose body is of no use.
    Reply reply_to(const httplib::Request& request, const httplib::ContentReader* reader) {
        Request call{.path = request.path,
                     .parameters = {request.params.begin(), request.params.end()}};
        const std::optional<Reply> stranger = refuse_stranger(request);
        const std::size_t limit =
            !stranger && request.path == "/api/v1/games" ? kMaxFileBytes : kMaxBodyBytes;
        if (auto refused = reader ? read_body(request, *reader, limit, call.body) : std::nullopt) {
            return *std::move(refused);
        }
        if (stranger) {
            return *stranger;
        }
        const std::string_view method = method_of(request.path);
        if (!method.empty() && (request.method == "HEAD" ? "GET" : request.method) != method) {
            return refusal(Status::WrongMethod, fmt::format("use {} for {}", method, request.path));
        }
        return answer(services, std::move(call));
    }

    void serve(const httplib::Request& request, httplib::Response& response,
               const httplib::ContentReader* reader) {
        Reply reply = reply_to(request, reader);
        response.status = static_cast<int>(reply.status);
        if (reply.status == Status::WrongMethod) {
            response.set_header("Allow", std::string{method_of(request.path)});
        }
        if (!reply.warnings.empty()) {
            response.set_header("Chuhe-Warnings", reply.warnings);
        }
        if (!reply.stream) {
            response.set_content(reply.body, std::string{reply.content_type});
            return;
        }
        response.set_chunked_content_provider(std::string{reply.content_type},
                                              [this, stream = std::move(reply.stream)](
                                                  std::size_t /*offset*/, httplib::DataSink& sink) {
                                                  pour(stream, sink, shutdown.get_token());
                                                  sink.done();
                                                  return true;
                                              });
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
            if (request.method == "POST" && method_of(request.path) == "POST") {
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

    void bind(int wanted) {
        int socket = -1;
        http.set_socket_options([&socket](auto created) {
            socket = static_cast<int>(created);
            os::allow_quick_restart(socket);
        });
        if (wanted == 0) {
            port = http.bind_to_any_port(kLoopback);
        } else if (http.bind_to_port(kLoopback, wanted)) {
            port = wanted;
        }
        if (port <= 0) {
            throw InputError{fmt::format("cannot listen on port {}: {}; choose another with --port",
                                         wanted, os::why_binding_failed())};
        }
        http.set_socket_options(nullptr);
        os::lengthen_queue(socket);
    }
};

Server::Server(int port, Resources resources)
    : state_{std::make_unique<State>(std::move(resources))} {
    state_->configure();
    state_->bind(port);
    state_->listener = std::jthread{[this] { state_->http.listen_after_bind(); }};
    // What the library does not do: it waits for each byte afresh, and memory stays with a worker.
    state_->caretaker = every(std::chrono::seconds{1}, [this] {
        os::drop_slow_senders(state_->port, kArrivalDeadline);
        os::release_free_memory();
    });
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
