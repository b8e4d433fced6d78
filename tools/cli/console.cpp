#include "tools/cli/console.h"

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "support/refuse.h"

namespace chuhe::cli {
namespace {

/// A stream remembers that it failed, but not why.
std::atomic<int> output_error = EIO;

}  // namespace

void print_message(std::string_view program, std::string_view message) {
    flush_output();
    std::string lines;
    for (const std::string_view line : split_at(message, '\n')) {
        lines += (lines.empty() ? std::string{program} + ": " : "    ") + printable(line) + '\n';
    }
    std::fwrite(lines.data(), 1, lines.size(), stderr);
}

void show(std::string_view text) {
    // After a gap, the rest would only mislead.
    if (std::ferror(stdout) == 0 && !text.empty() &&
        std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
        output_error = errno;
    }
}

bool flush_output() {
    if (std::fflush(stdout) != 0) {
        output_error = errno;
    }
    return std::ferror(stdout) == 0;
}

void require_output() {
    if (std::ferror(stdout) != 0) {
        refuse("cannot write to standard output: {}",
               std::generic_category().message(output_error));
    }
}

}  // namespace chuhe::cli
