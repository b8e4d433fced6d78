#include <cstdio>
#include <iostream>
#include <string_view>

#include "engine/protocol/session.h"
#include "records/books/open.h"
#include "tools/cli/commands/commands.h"
#include "tools/os/terminal.h"

namespace chuhe::cli {
namespace {

protocol::Writer flushing_writer(std::FILE* stream) {
    return [stream](std::string_view line) {
        std::fwrite(line.data(), 1, line.size(), stream);
        std::fputc('\n', stream);
        std::fflush(stream);
    };
}

}  // namespace

Exit speak_protocols() {
    if (os::is_terminal(os::Stream::Input)) {
        std::fputs(
            "Chuhe is waiting for uci, ucci or xboard. For its other commands, type quit and "
            "run chuhe --help.\n",
            stderr);
    }
    protocol::Session{flushing_writer(stdout), flushing_writer(stderr), open_books}.run(std::cin);
    return Exit::Success;
}

}  // namespace chuhe::cli
