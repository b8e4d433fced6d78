#include "tools/os/child_process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <sstream>
#include <system_error>
#include <thread>
#include <utility>

#include "support/error.h"
#include "support/text.h"
#include "tools/os/environment.h"

namespace chuhe::os {
namespace {

bool has_passed(Deadline deadline) {
    return std::chrono::steady_clock::now() >= deadline;
}

/// Waits are cut into slices, between which a stop request or a silent exit is noticed.
int slice_until(Deadline deadline) {
    using std::chrono::milliseconds;
    const auto left = std::chrono::ceil<milliseconds>(deadline - std::chrono::steady_clock::now());
    return static_cast<int>(std::clamp(left, milliseconds{0}, milliseconds{50}).count());
}

/// Starts the program as the leader of a new process group, which Ctrl-C does not reach.
pid_t spawn(const Launch& launch, const std::array<int, 3>& streams) {
    if (std::error_code ignored;
        !launch.directory.empty() && !std::filesystem::is_directory(launch.directory, ignored)) {
        throw InputError{fmt::format("there is no folder {}", in_quotes(launch.directory))};
    }
    std::vector<std::string> words = launch.arguments;
    words.insert(words.begin(), locate_program(launch).string());
    if (launch.program.empty() || words[0].empty()) {
        throw InputError{
            fmt::format("cannot start {}: no such program", in_quotes(launch.program))};
    }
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

std::filesystem::path locate_program(const Launch& launch) {
    namespace fs = std::filesystem;
    if (launch.program.empty()) {
        return "/proc/self/exe";
    }
    std::vector<fs::path> folders;
    if (!launch.directory.empty()) {
        folders.emplace_back(launch.directory);
    }
    if (launch.program.find('/') == std::string::npos) {
        std::istringstream path{environment_value("PATH").value_or("/usr/bin") + ":/usr/games"};
        for (std::string folder; std::getline(path, folder, ':');) {
            folders.emplace_back(folder);
        }
    }
    folders.emplace_back(".");
    for (const fs::path& folder : folders) {
        if (std::error_code ignored; fs::is_regular_file(folder / launch.program, ignored)) {
            return fs::absolute(folder / launch.program);
        }
    }
    return {};
}

ChildProcess::ChildProcess(const Launch& launch, std::stop_token stop) : stop_{std::move(stop)} {
    Pipe output = Pipe::open();
    Pipe error = Pipe::open();
    id_ = spawn(launch,
                {input_.read_end.number(), output.write_end.number(), error.write_end.number()});
    guard_.watch(id_);
    fcntl(input_.write_end.number(), F_SETFL, O_NONBLOCK);
    outputs_[0].pipe = std::move(output.read_end);
    outputs_[1].pipe = std::move(error.read_end);
}

ChildProcess::Status ChildProcess::write(std::string_view bytes, Deadline deadline) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(input_.write_end.number(), bytes.data(), bytes.size());
        if (written > 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (has_exited()) {
            return Status::Ended;
        } else if (stop_.stop_requested()) {
            return Status::Stopped;
        } else if (has_passed(deadline)) {
            return Status::TimedOut;
        } else {
            pollfd wanted{.fd = input_.write_end.number(), .events = POLLOUT, .revents = 0};
            poll(&wanted, 1, slice_until(deadline));
        }
    }
    return Status::Done;
}

ChildProcess::Line ChildProcess::read_line(Deadline deadline) {
    for (bool last_look = false, exited = false;;) {
        for (Output& output : outputs_) {
            if (const std::optional<std::string_view> text = output.take_line()) {
                return {.text = *text, .on_standard_error = &output == &outputs_[1]};
            }
            if (output.buffer.size() - output.start > kLongestLine) {
                return {.status = Status::LineTooLong};
            }
        }
        if (stop_.stop_requested()) {
            return {.status = Status::Stopped};
        }
        if (last_look) {
            return {.status = Status::TimedOut};
        }
        // What a program wrote before its end, or before the deadline, is still read.
        const bool ended = exited || !outputs_[0].pipe.is_open();
        last_look = has_passed(deadline);
        if (!receive(ended ? Deadline{} : deadline)) {
            if (ended) {
                return {.status = Status::Ended};
            }
            exited = has_exited();
        }
    }
}

bool ChildProcess::receive(Deadline deadline) {
    std::array<pollfd, 2> wanted{};
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        wanted[i] = {.fd = outputs_[i].pipe.number(), .events = POLLIN, .revents = 0};
    }
    if (poll(wanted.data(), wanted.size(), slice_until(deadline)) <= 0) {
        return false;
    }
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        if (wanted[i].revents != 0) {
            outputs_[i].fill();
        }
    }
    return true;
}

std::optional<std::string_view> ChildProcess::Output::take_line() {
    const std::size_t line_end = buffer.find('\n', start);
    if (line_end == std::string::npos) {
        return std::nullopt;
    }
    std::string_view text = std::string_view{buffer}.substr(start, line_end - start);
    start = line_end + 1;
    while (text.ends_with('\r')) {
        text.remove_suffix(1);
    }
    return text;
}

void ChildProcess::Output::fill() {
    buffer.erase(0, std::exchange(start, 0));
    std::array<char, 65'536> block;
    const ssize_t count = read(pipe.number(), block.data(), block.size());
    if (count > 0) {
        buffer.append(block.data(), static_cast<std::size_t>(count));
    } else if (count == 0 || errno != EINTR) {
        pipe.close();
        if (!buffer.empty()) {
            buffer += '\n';
        }
    }
}

bool ChildProcess::has_exited() const {
    // The child is left unreaped, so that the number of its group stays ours.
    siginfo_t info{};
    return !ending_.empty() ||
           waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

const std::string& ChildProcess::end(Deadline deadline) {
    if (!ending_.empty()) {
        return ending_;
    }
    while (!has_exited() && !has_passed(deadline) && !stop_.stop_requested()) {
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
    kill(-id_, SIGKILL);
    kill(id_, SIGKILL);  // It may have left its group.
    guard_.forget();
    int status = 0;
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    ending_ = WIFSIGNALED(status) ? fmt::format("signal {}", WTERMSIG(status))
                                  : fmt::format("exit status {}", WEXITSTATUS(status));
    return ending_;
}

}  // namespace chuhe::os
