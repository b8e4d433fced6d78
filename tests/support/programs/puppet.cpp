// Does the one small thing that its first argument names, the same on every system.
#include <unistd.h>

#include <chrono>
#include <fstream>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

#include "tools/os/command_line.h"
#include "tools/os/terminal.h"

int main(int argc, char** argv) {
    using namespace chuhe::os;
    make_binary(Stream::Output);
    const auto arguments = utf8_arguments(argc, argv);
    const std::string action = arguments.size() > 1 ? arguments[1] : "";
    if (action == "answer") {
        std::string word;
        std::cin >> word;
        std::cout << "got " << word << "\r\n\nlast";
        return 3;
    }
    if (action == "both") {
        std::cout << "out\n";
        std::cerr << "error\n";
    } else if (action == "echo") {
        for (const char* const argument : arguments.subspan(2)) {
            std::cout << argument << '\n';
        }
    } else if (action == "print") {
        // It fails if the file is empty or missing.
        return (std::cout << std::ifstream{arguments[2]}.rdbuf()) ? 0 : 1;
    } else if (action == "babble") {
        while (std::cout << std::string(4000, 'x')) {
        }
    } else if (action == "sleep") {
        std::this_thread::sleep_for(std::chrono::minutes{10});
    } else if (action == "linger") {
        std::cout << getpid() << '\n' << std::flush;
        std::this_thread::sleep_for(std::chrono::minutes{10});
    } else if (action == "leave-a-child") {
#ifdef _WIN32
        spawnl(P_NOWAIT, argv[0], "puppet", "linger", nullptr);
#else
        if (fork() == 0) {
            execl(argv[0], "puppet", "linger", nullptr);
        }
#endif
    }
}
