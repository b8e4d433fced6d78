// The flags of `chuhe serve`, and every route of each release with its fields.

#include <httplib.h>

#include "tests/released/release.h"

namespace chuhe::test {
namespace {

struct Served {
    std::string release;
    std::string flags;
};

void PrintTo(const Served& served, std::ostream* output) {  // NOLINT(readability-identifier-naming)
    *output << served.release;
}

class ReleasedRoutes : public testing::WithParamInterface<Served>, public ReleasedFiles {
protected:
    ReleasedRoutes() : ReleasedFiles{GetParam().release} {}
};

TEST_P(ReleasedRoutes, TakeAndGiveTheirFields) {
    EXPECT_EQ(run("./chuhe serve -h"), run("./chuhe serve --help"));
    os::ChildProcess server{launch(words_of("./chuhe serve --port 0 " + GetParam().flags))};
    const std::string greeting{server.read_line(os::in(std::chrono::minutes{1})).text};
    const std::string host = "http://127.0.0.1:";
    ASSERT_TRUE(holds_text(greeting, host));
    const int port = std::stoi(greeting.substr(greeting.find(host) + host.size()));

    for (const Exchange& released : released_exchanges(GetParam().release, "routes")) {
        std::string method;
        std::string path;
        std::string body;
        std::istringstream request{released.request};
        std::getline(request >> method >> path >> std::ws, body);
        httplib::Client client{"127.0.0.1", port};
        client.set_read_timeout(120);
        const httplib::Result reply =
            method == "GET" ? client.Get(path) : client.Post(path, body, "application/json");
        ASSERT_TRUE(reply) << released.request;

        Facts facts{"status=" + std::to_string(reply->status),
                    "type=" + reply->get_header_value("Content-Type")};
        if (const char* const header = "Chuhe-Warnings"; reply->has_header(header)) {
            add_facts(facts, nlohmann::json::parse(reply->get_header_value(header)), header);
        } else if (!facts.contains("type=image/svg+xml")) {
            for (const std::string& line : lines_of(reply->body)) {
                if (!line.empty()) {
                    add_facts(facts, nlohmann::json::parse(line));
                }
            }
        }
        expect_facts(facts, released);
    }
}

INSTANTIATE_TEST_SUITE_P(
    , ReleasedRoutes,
    testing::Values(Served{"ee5019a", "--eval psqt --threads 1 --hash 1"},
                    Served{"0.1.0", "--book book.obk --tablebases tables --engine ./chuhe"}));

}  // namespace
}  // namespace chuhe::test
