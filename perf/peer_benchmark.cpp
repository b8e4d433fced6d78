// Chuhe's search against other engines', which take turns with it.
//
//     peer_benchmark search[=MILLISECONDS] ENGINE...
//
// It compares the nodes that each reports for 2 seconds from the start position. All engines, ours
// too, are running processes with their default options; Chuhe also searches with the hand-written
// evaluation, and with two threads. Ratios are to the first ENGINE, which may also be another build
// of Chuhe.
#include <fmt/format.h>

#include <memory>

#include "perf/support/program.h"
#include "tools/boards/race.h"
#include "tools/clients/detection.h"
#include "tools/clients/key_values.h"

namespace chuhe::perf {
namespace {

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
    if (mode != "search") {
        throw InputError{
            "give search[=MILLISECONDS], and then some engines; `chuhe bench --against` races "
            "perft"};
    }
    const Milliseconds time{
        mode == first ? 2000 : clients::read_whole(first.substr(mode.size() + 1), 1, 50'000)};
    Arguments engines = arguments;
    engines[0] = CHUHE_PROGRAM;
    const boards::RaceResult result = race_searches(engines, time);
    print_speeds(engines, result, 1);
    return true;
}

}  // namespace
}  // namespace chuhe::perf

int main(int argc, char** argv) {
    return chuhe::perf::run_program(argc, argv, chuhe::perf::compare);
}
