#include "tools/os/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include "support/refuse.h"
#include "support/text.h"
#include "tools/os/descriptor.h"
#include "tools/os/linux/orphan_guard.h"

namespace chuhe::os {
namespace {

/// Starts the program as the leader of a new process group, which Ctrl-C does not reach.
pid_t spawn(const std::string& program, const Launch& launch, const std::array<int, 3>& streams) {
    std::vector<std::string> words = launch.arguments;
    words.insert(words.begin(), program);
    std::vector<char*> pointers(words.size() + 1, nullptr);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int target = STDIN_FILENO;
    for (const int stream : streams) {
        posix_spawn_file_actions_adddup2(&actions, stream, target++);
    }
    if (!launch.directory.empty()) {
        posix_spawn_file_actions_addchdir_np(&actions, launch.directory.c_str());
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    pid_t id = 0;
    const int error =
        posix_spawn(&id, pointers[0], &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw InputError{fmt::format("cannot start {}: {}", in_quotes(launch.program),
                                     std::generic_category().message(error))};
    }
    return id;
}

}  // namespace

struct ChildProcess::System {
    OrphanGuard guard;
    /// We keep the reading end as well, so that writing to a dead program raises no SIGPIPE.
    Pipe input = Pipe::open();
    std::array<Pipe, 2> outputs{Pipe::open(), Pipe::open()};
};

ChildProcess::ChildProcess(const Launch& launch, std::stop_token stop)
    : stop_{std::move(stop)}, system_{std::make_unique<System>()} {
    auto& [output, error] = system_->outputs;
    id_ = spawn(
        require_program(launch), launch,
        {system_->input.read_end.number(), output.write_end.number(), error.write_end.number()});
    system_->guard.watch(id_);
    fcntl(system_->input.write_end.number(), F_SETFL, O_NONBLOCK);
    output.write_end.close();
    error.write_end.close();
}

ChildProcess::~ChildProcess() {
    end(Deadline{});
}

std::size_t ChildProcess::write_some(std::string_view bytes, int milliseconds) {
    pollfd wanted{.fd = system_->input.write_end.number(), .events = POLLOUT, .revents = 0};
    const ssize_t written = ::write(wanted.fd, bytes.data(), bytes.size());
    if (written < 0) {
        poll(&wanted, 1, milliseconds);
    }
    return static_cast<std::size_t>(std::max<ssize_t>(written, 0));
}

bool ChildProcess::receive(int milliseconds) {
    std::array<pollfd, 2> wanted{};
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        const int pipe = outputs_[i].is_open ? system_->outputs[i].read_end.number() : -1;
        wanted[i] = {.fd = pipe, .events = POLLIN, .revents = 0};
    }
    if (poll(wanted.data(), wanted.size(), milliseconds) <= 0) {
        return false;
    }
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        if (wanted[i].revents == 0) {
            continue;
        }
        std::array<char, 65'536> block;
        if (const ssize_t count = read(wanted[i].fd, block.data(), block.size()); count > 0) {
            outputs_[i].add({block.data(), static_cast<std::size_t>(count)});
        } else if (count == 0 || errno != EINTR) {
            outputs_[i].is_open = false;
        }
    }
    return true;
}

bool ChildProcess::has_exited() const {
    // The child is left unreaped, so that the number of its group stays ours.
    siginfo_t info{};
    return waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

std::string ChildProcess::kill() {
    ::kill(-id_, SIGKILL);
    ::kill(id_, SIGKILL);  // It may have left its group.
    system_->guard.forget();
    int status = 0;
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFSIGNALED(status) ? fmt::format("signal {}", WTERMSIG(status))
                               : fmt::format("exit status {}", WEXITSTATUS(status));
}

}  // namespace chuhe::os
