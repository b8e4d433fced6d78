#include <fmt/format.h>

#include <cstdio>
#include <latch>

#include "tools/cli/book_flag.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/guest_flag.h"
#include "tools/cli/search_flags.h"
#include "tools/cli/tablebase_flag.h"
#include "tools/os/interrupt.h"
#include "tools/serve/server.h"

namespace chuhe::cli {
namespace {

struct ServeCommand {
    int port = web::kDefaultPort;
    EngineFlags engine_flags;
    GuestFlag guest_flag;
    BookFlag book;
    TablebaseFlag tablebases;

    void declare(Command& command) {
        command.number("--port", port, 0, 65'535,
                       fmt::format("Port on 127.0.0.1 ({}); 0 picks a free one", port));
        engine_flags.declare(command);
        guest_flag.declare(command);
        book.declare(command);
        tablebases.declare(command);
    }

    [[nodiscard]] Exit run() const {
#ifdef CHUHE_WITHOUT_SERVER
        throw InputError{CHUHE_WITHOUT_SERVER};
#else
        const GuestFlag::Guest guest = guest_flag.open();
        std::latch interrupted{1};
        const std::stop_callback on_interrupt{os::interrupt_token(),
                                              [&interrupted] { interrupted.count_down(); }};
        const web::Server server{port,
                                 {.setup = [this](Engine& engine) { engine_flags.apply(engine); },
                                  .book = book.open(),
                                  .tablebases = tablebases.open(),
                                  .guest = {guest.name, guest.make}}};
        fmt::print("Open {} in a browser. Ctrl-C stops the server.\n", server.address());
        std::fflush(stdout);
        interrupted.wait();
        return Exit::Success;
#endif
    }
};

}  // namespace

void add_serve_command(Program& program) {
    program.add<ServeCommand>("serve", "Play and analyse in the browser",
                              "chuhe serve --port 8080");
}

}  // namespace chuhe::cli
