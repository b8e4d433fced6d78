#include "tools/jobs/growing_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>
#include <tuple>
#include <utility>

#include "support/error.h"
#include "tools/jobs/output_file.h"
#include "tools/os/file.h"

namespace chuhe::jobs {

GrowingFile::GrowingFile(std::filesystem::path path, Mode mode) : path_{std::move(path)} {
    open_at_end();
    // /dev/stdout may lead to a regular file, which is the shell's and not ours to replace.
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path_, error);
    const bool is_stream = path_.parent_path() == "/dev" || path_.parent_path() == "/dev/fd";
    holds_old_content_ = mode == Mode::Replace && !error && size > 0 && !is_stream;
}

void GrowingFile::write(std::string_view piece) {
    if (holds_old_content_) {
        // Windows does not replace a file that is open.
        file_.close();
        write_file(path_, piece);
        holds_old_content_ = false;
        open_at_end();
        return;
    }
    for (std::size_t done = 0; done < piece.size();) {
        const std::int64_t written = os::write_some(file_, piece.substr(done));
        if (written <= 0) {
            const int cause = errno;
            if (const std::int64_t end = os::size_of(file_); end > 0) {
                std::ignore = os::cut_to(file_, end - static_cast<std::int64_t>(done));
            }
            errno = cause;
            fail();
        }
        done += static_cast<std::size_t>(written);
    }
}

void GrowingFile::open_at_end() {
    file_ = os::open_file(path_, os::Access::Append);
    if (!file_.is_open()) {
        fail();
    }
}

void GrowingFile::fail() const {
    const std::string cause = os::last_error();
    throw InputError{fmt::format("cannot write {}: {}", path_.string(), cause)};
}

}  // namespace chuhe::jobs
