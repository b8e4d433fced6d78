// What HTTP adds to the routes, over a real connection to a server in this process.

#include "tools/serve/server.h"

#include <gtest/gtest.h>
#include <httplib.h>

#include <atomic>
#include <functional>
#include <nlohmann/json.hpp>
#include <thread>

#include "support/error.h"
#include "tests/web/helpers.h"
#include "tools/os/listener.h"

namespace chuhe::web {
namespace {

using Json = nlohmann::json;

template <class Condition>
bool eventually(Condition condition) {
    for (int attempt = 0; attempt < 2000; ++attempt) {
        if (condition()) {
            return true;
        }
        std::this_thread::sleep_for(Milliseconds{10});
    }
    return false;
}

httplib::Client client_of(int port) {
    httplib::Client client{"127.0.0.1", port};
    client.set_read_timeout(120);
    return client;
}

/// Starts the longest search, and hangs up when `receive` returns false.
void search_at(int port, const std::function<bool(std::string_view)>& receive) {
    httplib::Request request;
    request.method = "POST";
    request.path = "/api/v1/search";
    request.body = "{}";
    request.content_receiver = [&](const char* data, std::size_t size, auto&&...) {
        return receive({data, size});
    };
    client_of(port).send(request);
}

/// A client that searches until it is destroyed.
std::jthread open_tab(int port) {
    return std::jthread{[port](const std::stop_token& closed) {
        search_at(port, [&](std::string_view /*part*/) { return !closed.stop_requested(); });
    }};
}

class Web : public testing::Test {
protected:
    std::optional<Server> server{std::in_place, 0, Resources{.setup = use_small_hash}};

    httplib::Response get(const std::string& path, const httplib::Headers& headers = {}) {
        const httplib::Result result = client_of(server->port()).Get(path, headers);
        return result ? *result : httplib::Response{};
    }

    httplib::Response post(const std::string& route, const std::string& body,
                           const httplib::Headers& headers = {}) {
        // The type that curl gives a body, for which the library has a smaller limit of its own.
        const httplib::Result result =
            client_of(server->port())
                .Post("/api/v1/" + route, headers, body, "application/x-www-form-urlencoded");
        return result ? *result : httplib::Response{};
    }

    bool searches_become(std::size_t count) {
        return eventually(
            [&] { return Json::parse(get("/api/v1/about").body)["searches"] == count; });
    }
};

TEST_F(Web, ServesThePageAndNoOtherFile) {
    const httplib::Response page = get("/", {{"Accept-Encoding", "br"}, {"Range", "bytes=9-"}});
    EXPECT_EQ(page.status, 200);
    EXPECT_TRUE(page.body.starts_with("<!doctype html>"));
    EXPECT_FALSE(page.has_header("Content-Encoding"));
    EXPECT_TRUE(contains(page.get_header_value("Content-Security-Policy"), "default-src 'self'"));
    EXPECT_TRUE(get("/main.js").get_header_value("Content-Type").starts_with("text/javascript"));
    for (const char* path : {"/../CMakeLists.txt", "/%2e%2e/package.json", "/page/main.js"}) {
        EXPECT_EQ(get(path).status, 404) << path;
    }
    EXPECT_EQ(get("/api/v1/search").status, 405);
}

TEST_F(Web, RefusesAForeignHostOrOrigin) {
    const std::string port = ":" + std::to_string(server->port());
    for (const std::string& host : {"example.test" + port, "localhost.example.test" + port,
                                    std::string{"127.0.0.1:1"}, "127.0.0.1" + port + "0"}) {
        EXPECT_EQ(get("/", {{"Host", host}}).status, 403) << host;
        EXPECT_EQ(post("position", "{}", {{"Host", host}}).status, 403) << host;
        EXPECT_EQ(post("position", "{}", {{"Origin", "http://" + host}}).status, 403) << host;
    }
    EXPECT_EQ(post("position", "{}", {{"Origin", "null"}}).status, 403);
    const httplib::Headers own{{"Host", "localhost" + port}, {"Origin", "http://localhost" + port}};
    EXPECT_EQ(post("position", "{}", own).status, 200);
}

TEST_F(Web, TakesOneRequestOnAConnection) {
    httplib::Client client = client_of(server->port());
    client.set_keep_alive(true);
    EXPECT_EQ(client.Get("/")->get_header_value("Connection"), "close");
}

TEST_F(Web, ATakenPortIsAClearErrorAndAFreedOneCanBeHadAtOnce) {
    const int port = server->port();
    try {
        const Server second{port};
        ADD_FAILURE() << "two servers share a port";
    } catch (const InputError& error) {
        EXPECT_TRUE(contains(error.what(), std::to_string(port) + ": it is already in use"));
    }
    EXPECT_EQ(get("/").status, 200);
    server.emplace(port);
    EXPECT_EQ(get("/").status, 200);
}

TEST_F(Web, CapsTheBodyHoweverItIsSent) {
    const std::string largest = "{}" + std::string(kMaxBodyBytes - 2, ' ');
    EXPECT_EQ(post("position", largest).status, 200);
    EXPECT_EQ(post("position", largest + ' ').status, 413);
    EXPECT_EQ(post("games", std::string(kMaxBodyBytes + 1, '\0')).status, 200);
    const auto in_chunks = [&](std::size_t /*offset*/, httplib::DataSink& sink) {
        sink.write(largest.data(), largest.size());
        sink.write(" ", 1);
        sink.done();
        return true;
    };
    EXPECT_EQ(client_of(server->port()).Post("/api/v1/position", in_chunks, "text/plain")->status,
              413);
}

TEST_F(Web, CapsSearchesAndStopsOnlyTheOneWhoseClientLeft) {
    std::vector<std::jthread> tabs;
    while (tabs.size() < kMaxSearches) {
        tabs.push_back(open_tab(server->port()));
    }
    ASSERT_TRUE(searches_become(kMaxSearches));
    EXPECT_EQ(post("search", "{}").status, 503);
    EXPECT_EQ(post("tree", "{}").status, 200);

    tabs.pop_back();
    EXPECT_TRUE(searches_become(kMaxSearches - 1));
    EXPECT_TRUE(contains(post("search", R"({"depth": 2})").body, R"("done":true)"));
    EXPECT_TRUE(searches_become(kMaxSearches - 1));
    tabs.clear();
    EXPECT_TRUE(searches_become(0));
}

TEST_F(Web, DropsARequestThatTricklesInButNotASearch) {
    const std::jthread tab = open_tab(server->port());
    ASSERT_TRUE(searches_become(1));
    const auto trickle = [port = server->port()](std::size_t /*offset*/, httplib::DataSink& sink) {
        std::this_thread::sleep_for(Milliseconds{20});
        const bool was_taken = sink.write(" ", 1);
        os::drop_slow_senders(port, Milliseconds{1500});
        return was_taken;
    };
    EXPECT_FALSE(client_of(server->port()).Post("/api/v1/position", trickle, "application/json"));
    EXPECT_EQ(Json::parse(get("/api/v1/about").body)["searches"], 1);
}

TEST_F(Web, PassesOnParametersAndWarnings) {
    EXPECT_TRUE(contains(post("import?game=2", "1. h2e2").body, "no game 2"));
    EXPECT_EQ(post("export", R"({"record": {}})").get_header_value("Chuhe-Warnings"), "[]");
}

TEST_F(Web, StopsItsSearchesWhenItShutsDown) {
    std::string reports;
    std::atomic<bool> has_begun = false;
    std::jthread tab{[&, port = server->port()] {
        search_at(port, [&](std::string_view part) {
            reports += part;
            has_begun = true;
            return true;
        });
    }};
    // A search that has only been admitted is dropped without a report.
    ASSERT_TRUE(eventually([&] { return has_begun.load(); }));
    server.reset();
    tab.join();
    EXPECT_TRUE(contains(reports, R"("done":true)"));
}

}  // namespace
}  // namespace chuhe::web
