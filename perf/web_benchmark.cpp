// The server of `chuhe serve`, run in this process: how soon the first line of analysis follows a
// move, and whether memory stays flat under a mix of good, bad and abandoned requests.
// Exits with 1 if a target is missed.

#include <fmt/format.h>
#include <httplib.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <string>
#include <thread>
#include <vector>

#include "bitboard/movegen.h"
#include "perf/support/program.h"
#include "support/random.h"
#include "tools/os/descriptor.h"
#include "tools/serve/server.h"

namespace chuhe::web {
namespace {

constexpr double kFirstLineTargetMs = 200;
constexpr double kLargestGrowth = 1.05;
constexpr int kRequestsPerRound = 15'000;

struct Call {
    std::string route;
    std::string body;
    int status = 200;
    /// Whether to hang up on the first line, as a tab does when it moves on.
    bool leaves = false;
    httplib::Headers headers{};
};

/// The status, or 0 if the server did not answer.
int status_of(const Server& server, const Call& call) {
    int status = 0;
    httplib::Request request;
    request.method = "POST";
    request.path = "/api/v1/" + call.route;
    request.headers = call.headers;
    request.body = call.body;
    request.response_handler = [&](const httplib::Response& response) {
        status = response.status;
        return true;
    };
    request.content_receiver = [&](const char* data, std::size_t size, auto... /*progress*/) {
        return !call.leaves || std::string_view{data, size}.find("pv") == std::string_view::npos;
    };
    httplib::Client{"127.0.0.1", server.port()}.send(request);
    return status;
}

/// The page asks for the position and for three lines at once; here they follow each other.
bool first_line_is_prompt(const Server& server) {
    Random random{1};
    Game game;
    nlohmann::json moves = nlohmann::json::array();
    std::vector<double> times;
    for (MoveList legal = legal_moves(game.position()); times.size() < 100 && !legal.empty();
         legal = legal_moves(game.position())) {
        game.play(legal[random.below(legal.size())]);
        moves.push_back(game.moves().back().text());
        const auto start = perf::Clock::now();
        const Call position{"position", nlohmann::json{{"moves", moves}}.dump()};
        const Call search{"search", nlohmann::json{{"moves", moves}, {"multipv", 3}}.dump(), 200,
                          true};
        if (status_of(server, position) != 200 || status_of(server, search) != 200) {
            fmt::print("a request for analysis failed\n");
            return false;
        }
        times.push_back(perf::milliseconds_since(start));
    }
    const auto [median, best, worst] = boards::Speed::of(times);
    fmt::print("first line after each of {} moves: median {:.1f} ms, worst {:.1f} ms (target {})\n",
               times.size(), median, worst, kFirstLineTargetMs);
    return worst <= kFirstLineTargetMs;
}

bool is_prompt_beside_stalled_clients(const Server& server) {
    std::vector<os::Descriptor> stalled;
    const sockaddr_in address{
        AF_INET, htons(static_cast<std::uint16_t>(server.port())), {htonl(INADDR_LOOPBACK)}, {}};
    while (stalled.size() < 100) {
        const int number = stalled.emplace_back(socket(AF_INET, SOCK_STREAM, 0)).number();
        if (connect(number, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
            write(number, "POST /api", 9) != 9) {
            return false;
        }
    }
    fmt::print("with {} stalled connections: ", stalled.size());
    return first_line_is_prompt(server);
}

bool large_imports_leave_nothing(const Server& server) {
    const double before = perf::megabytes_of(getpid(), "VmRSS:");
    {
        Call call{"import", ""};
        while (call.body.size() < 15'000'000) {
            call.body +=
                "[Red \"A player\"]\n\n1. h2e2 h9g7 2. h0g2 {" + std::string(400, 'x') + "} *\n\n";
        }
        for (int round = 0; round < 12; ++round) {
            status_of(server, call);
        }
    }
    std::this_thread::sleep_for(std::chrono::seconds{2});
    const double held = perf::megabytes_of(getpid(), "VmRSS:") - before;
    fmt::print("12 imports of 15 MB leave {:.1f} MB more resident (target: under 30)\n", held);
    return held < 30;
}

bool memory_stays_flat(const Server& server) {
    const std::vector<Call> calls{
        {"position", R"({"moves": ["h2e2", "h9g7"]})"},
        {"move", R"({"text": "C2.5"})"},
        {"search", R"({"depth": 4, "multipv": 3})"},
        {"search", "{}", 200, true},
        {"review", R"({"moves": ["h2e2", "h9g7"], "depth": 3})"},
        {"eval", "{}"},
        {"tree", R"({"depth": 3})"},
        {"import", "1. C2.5 H8+7 (1... C8.5) {a comment} 2. H2+3"},
        {"export", R"({"record": {"nodes": [{"move": {"iccs": "h2e2"}}]}, "format": "xqf"})"},
        {"position", R"({"moves": ["h2e2")", 400},
        {"position", R"({"fen": "not a position"})", 400},
        {"position", std::string(50'000, '['), 400},
        {"search", R"({"moves": ["a0a9"]})", 400},
        {"search", R"({"movetime": 99999999})", 400},
        {"import", std::string(2000, '\xFF'), 400},
        {"nothing", "", 404},
        {"position", "{}", 403, false, {{"Host", "example.test"}}},
        {"search", "{}", 403, false, {{"Origin", "http://example.test"}}}};

    // The first round lets each of the many threads and engines take the memory that it is going to
    // keep.
    Random random{2};
    int wrong = 0;
    std::vector<double> sizes;
    for (int round = 1; round <= 4; ++round) {
        for (int i = 0; i < kRequestsPerRound; ++i) {
            const Call& call = calls[random.below(calls.size())];
            wrong += status_of(server, call) == call.status ? 0 : 1;
        }
        // The server gives its free memory back once a second.
        std::this_thread::sleep_for(Milliseconds{1200});
        sizes.push_back(perf::megabytes_of(getpid(), "VmRSS:"));
        fmt::print("after {} mixed requests: {:.1f} MB resident, {} wrong answers\n",
                   round * kRequestsPerRound, sizes.back(), wrong);
    }
    const double growth = sizes.back() / sizes.front();
    fmt::print("last round to first: {:.3f} (target {})\n", growth, kLargestGrowth);
    return wrong == 0 && growth <= kLargestGrowth;
}

bool measure(const perf::Arguments& /*arguments*/) {
    const bool prompt = first_line_is_prompt(Server{0}) &&
                        is_prompt_beside_stalled_clients(Server{0}) &&
                        large_imports_leave_nothing(Server{0});
    // new_game() allocates the table now, so that an engine's first use does not pass for a leak.
    return memory_stays_flat(Server{0, &Engine::new_game}) && prompt;
}

}  // namespace
}  // namespace chuhe::web

int main(int argc, char** argv) {
    return chuhe::perf::run_program(argc, argv, chuhe::web::measure);
}
