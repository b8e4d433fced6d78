// What is the same on every system.
#include "tools/os/child_process.h"

#include <algorithm>
#include <system_error>
#include <thread>
#include <utility>

#include "support/path.h"
#include "support/refuse.h"
#include "support/text.h"
#include "tools/os/program.h"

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

}  // namespace

std::filesystem::path locate_program(const Launch& launch) {
    namespace fs = std::filesystem;
    if (launch.program.empty()) {
        return own_program();
    }
    std::vector<fs::path> folders;
    if (!utf8_path(launch.program).has_parent_path()) {
        folders = program_folders();
    }
    if (!launch.directory.empty()) {
        folders.insert(folders.begin(), utf8_path(launch.directory));
    }
    folders.emplace_back(".");
    for (const fs::path& folder : folders) {
        for (const std::string& name : {launch.program + CHUHE_PROGRAM_SUFFIX, launch.program}) {
            if (std::error_code ignored; fs::is_regular_file(folder / utf8_path(name), ignored)) {
                return fs::absolute(folder / utf8_path(name));
            }
        }
    }
    return {};
}

std::filesystem::path ChildProcess::require_program(const Launch& launch) {
    if (std::error_code ignored;
        !launch.directory.empty() && !is_directory(utf8_path(launch.directory), ignored)) {
        refuse("there is no folder {}", in_quotes(launch.directory));
    }
    std::filesystem::path program = locate_program(launch);
    if (launch.program.empty() || program.empty()) {
        refuse("cannot start {}: no such program", in_quotes(launch.program));
    }
    return program;
}

ChildProcess::Status ChildProcess::write(std::string_view bytes, Deadline deadline) {
    while (!bytes.empty()) {
        if (const std::size_t written = write_some(bytes, slice_until(deadline)); written > 0) {
            bytes.remove_prefix(written);
        } else if (!ending_.empty() || has_exited()) {
            return Status::Ended;
        } else if (stop_.stop_requested()) {
            return Status::Stopped;
        } else if (has_passed(deadline)) {
            return Status::TimedOut;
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
        const bool ended = exited || !ending_.empty() || !outputs_[0].is_open;
        last_look = has_passed(deadline);
        if (!receive(ended ? 0 : slice_until(deadline))) {
            if (ended && !outputs_[0].end_last_line() && !outputs_[1].end_last_line()) {
                return {.status = Status::Ended};
            }
            exited = has_exited();
        }
    }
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

void ChildProcess::Output::add(std::string_view bytes) {
    buffer.erase(0, std::exchange(start, 0)).append(bytes);
}

bool ChildProcess::Output::end_last_line() {
    const bool has_one = start < buffer.size();
    add(has_one ? "\n" : "");
    return has_one;
}

const std::string& ChildProcess::end(Deadline deadline) {
    if (ending_.empty()) {
        while (!has_exited() && !has_passed(deadline) && !stop_.stop_requested()) {
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
        ending_ = kill();
    }
    return ending_;
}

}  // namespace chuhe::os
