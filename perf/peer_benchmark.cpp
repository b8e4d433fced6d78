// Chuhe against other engines, which take turns with it.
//
//     peer_benchmark perft[=DEPTH] ENGINE...
//     peer_benchmark search[=MILLISECONDS] ENGINE...
//
// `perft` times UCI's `go perft` on the standard positions, at depth 5, and checks every count.
// `search` compares the nodes that each reports for 2 seconds from the start position. All engines,
// ours too, are running processes with their default options; Chuhe also searches with the
// hand-written evaluation, and with two threads. Ratios are to the first ENGINE, which may also be
// another build of Chuhe.
#include <fmt/format.h>

#include <deque>
#include <memory>

#include "perf/support/program.h"
#include "tools/boards/contest.h"
#include "tools/clients/detection.h"
#include "tools/clients/key_values.h"
#include "tools/perft/peer.h"

namespace chuhe::perf {
namespace {

boards::RaceResult race_perfts(const Arguments& programs, int depth) {
    const std::vector<boards::PerftCase> suite = boards::standard_suite();
    std::deque<deep_perft::Peer> peers;
    std::vector<boards::Runner> runners;
    for (const std::string& program : programs) {
        deep_perft::Peer& peer = peers.emplace_back(clients::EngineProgram{.launch = {program}});
        const auto count = [&peer, &suite, depth](std::size_t index) {
            const std::uint64_t expected = suite[index].counts.at(depth);
            if (const std::uint64_t nodes = peer.perft(depth, expected).nodes; nodes != expected) {
                throw boards::WrongCount{fmt::format("{} counts {} for {}, and not {}", peer.name(),
                                                     nodes, suite[index].origin, expected)};
            }
            return expected;
        };
        const auto show = [&peer, &suite](std::size_t index) {
            peer.set_position(Game{suite[index].position});
        };
        runners.push_back({.run = count, .prepare = show});
    }
    fmt::print("Perft at depth {}: the geometric mean over {} positions.\n", depth, suite.size());
    return boards::race(runners, suite.size(), {.shortest_round = std::chrono::seconds{1}});
}

/// Adds the names of Chuhe's variants to `programs`.
boards::RaceResult race_searches(Arguments& programs, Milliseconds time) {
    std::vector<clients::EngineProgram> entrants;
    for (const std::string& program : programs) {
        entrants.push_back({.launch = {program}});
    }
    for (const auto& [option, value] : clients::OptionValues{{"Eval", "psqt"}, {"Threads", "2"}}) {
        entrants.push_back({.launch = {CHUHE_PROGRAM}, .options = {{option, value}}});
        programs.push_back(fmt::format("Chuhe with {}={}", option, value));
    }
    std::vector<boards::Runner> runners;
    for (const clients::EngineProgram& entrant : entrants) {
        const std::string& program = entrant.launch.program;
        const std::shared_ptr<clients::Client> engine =
            clients::start_client(clients::detect(entrant).program);
        const auto search = [engine, program, time](std::size_t) {
            const clients::Reply reply = engine->think(Game{}, {.limits = {.move_time = time}});
            if (reply.nodes == 0) {
                throw InputError{program + " does not report its nodes"};
            }
            return reply.nodes;
        };
        runners.push_back(
            {.run = search, .prepare = [engine](std::size_t) { engine->new_game(); }});
    }
    fmt::print("A search of {} ms from the start position.\n", time.count());
    return boards::race(runners, 1, {.shortest_round = {}});
}

bool compare(const Arguments& arguments) {
    const std::string first = arguments.size() < 2 ? "" : arguments[0];
    const std::string mode = first.substr(0, first.find('='));
    if (mode != "perft" && mode != "search") {
        throw InputError{"give perft[=DEPTH] or search[=MILLISECONDS], and then some engines"};
    }
    const auto setting = [&](int fallback, int most) {
        return mode == first ? fallback
                             : clients::read_whole(first.substr(mode.size() + 1), 1, most);
    };
    Arguments engines = arguments;
    engines[0] = CHUHE_PROGRAM;
    const boards::RaceResult result =
        mode == "perft"
            ? race_perfts(engines, setting(boards::kContestDepth, boards::kDeepestStandardCount))
            : race_searches(engines, Milliseconds{setting(2000, 50'000)});
    print_speeds(engines, result, 1);
    return true;
}

}  // namespace
}  // namespace chuhe::perf

int main(int argc, char** argv) {
    return chuhe::perf::run_program(argc, argv, chuhe::perf::compare);
}
