// Checks that the bench searches the number of nodes given. It needs no layer above the engine, so
// it is quick to build once more for another tier.
#include <cstdio>
#include <string>

#include "engine/bench.h"

int main(int argc, char** argv) {
    chuhe::Engine engine;
    const std::string nodes = std::to_string(chuhe::run_bench(engine).nodes);
    std::puts((nodes + " nodes on " + std::string{chuhe::tier_name()}).c_str());
    return argc == 2 && nodes == argv[1] ? 0 : 1;
}
