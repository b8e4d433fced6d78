#include "tools/cli/console.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "support/utf8.h"

namespace chuhe::cli {
namespace {

/// A stream remembers that it failed, but not why.
std::atomic<int> output_error = EIO;

}  // namespace

std::string printable(std::string_view text) {
    std::string result;
    for (Character next; !text.empty(); text.remove_prefix(next.length)) {
        next = first_character(text);
        const bool is_control = next.code < ' ' || (next.code >= 0x7F && next.code < 0xA0);
        for (const char byte : text.substr(0, next.length)) {
            result += is_control || next.is_malformed()
                          ? fmt::format("\\x{:02x}", static_cast<unsigned char>(byte))
                          : std::string{byte};
        }
    }
    return result;
}

void print_message(std::string_view program, std::string_view message) {
    flush_output();
    std::string lines = std::string{program} + ": ";
    for (std::size_t start = 0, end = 0; end < message.size(); start = end + 1) {
        end = std::min(message.find('\n', start), message.size());
        lines += printable(message.substr(start, end - start));
        lines += end < message.size() ? "\n    " : "";
    }
    lines += '\n';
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

std::string output_failure() {
    return "cannot write to standard output: " + std::generic_category().message(output_error);
}

}  // namespace chuhe::cli
