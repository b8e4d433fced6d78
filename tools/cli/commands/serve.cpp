#include <fmt/format.h>

#include <cstdio>
#include <latch>

#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/guest_flag.h"
#include "tools/cli/flags.h"
#include "tools/os/interrupt.h"
#include "tools/os/program.h"
#include "tools/serve/export.h"
#include "tools/serve/server.h"

namespace chuhe::cli {

Exit serve_command(Command& command) {
    int port = web::kDefaultPort;
    command.number("--port", port, 0, 65'535,
                   fmt::format("Port on 127.0.0.1 ({}); 0 picks a free one", port));
    bool opens_browser = false;
    command.flag("--open", opens_browser, "Show the page in the default browser");
    const auto& engine_flags = command.shared<EngineFlags>();
    const auto& guest_flag = command.shared<GuestFlag>();
    const auto& book = command.shared<BookFlag>();
    const auto& tablebases = command.shared<TablebaseFlag>();
    std::optional<std::filesystem::path> folder;
    command.text("--export", "DIR", folder, "Write the page that needs no server, and end");
    command.parse();

    if (folder) {
        if (command.flags_given() > 1) {
            throw InputError{"--export takes no other flag: the rest are for the server"};
        }
        web::export_page(*folder);
        fmt::print("The page is in {}. Any web host can serve it.\n", folder->string());
        return Exit::Success;
    }

    const GuestFlag::Guest guest = guest_flag.open();
    std::latch interrupted{1};
    const std::stop_callback on_interrupt{os::interrupt_token(),
                                          [&interrupted] { interrupted.count_down(); }};
    const web::Server server{port,
                             {.setup = [&](Engine& engine) { engine_flags.apply(engine); },
                              .book = book.open(),
                              .tablebases = tablebases.open(),
                              .guest = {guest.name, guest.make}}};
    fmt::print("Open {} in a browser. Ctrl-C stops the server.\n", server.address());
    std::fflush(stdout);
    if (opens_browser && !os::open_in_browser(server.address())) {
        fmt::print(stderr, "warning: no browser could be started\n");
    }
    interrupted.wait();
    return Exit::Success;
}

}  // namespace chuhe::cli
