#include "tools/os/growing_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <tuple>
#include <utility>

#include "bitboard/error.h"
#include "tools/os/output_file.h"

namespace chuhe::os {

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
        write_file(path_, piece);
        holds_old_content_ = false;
        open_at_end();
        return;
    }
    for (std::size_t done = 0; done < piece.size();) {
        const ssize_t written = ::write(file_.number(), piece.data() + done, piece.size() - done);
        if (written <= 0) {
            const int cause = errno;
            if (const off_t end = lseek(file_.number(), 0, SEEK_END); end > 0) {
                std::ignore = ftruncate(file_.number(), end - static_cast<off_t>(done));
            }
            errno = cause;
            fail();
        }
        done += static_cast<std::size_t>(written);
    }
}

void GrowingFile::open_at_end() {
    file_ = Descriptor{open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)};
    if (!file_.is_open()) {
        fail();
    }
}

void GrowingFile::fail() const {
    const std::string cause = last_error();
    throw InputError{fmt::format("cannot write {}: {}", path_.string(), cause)};
}

}  // namespace chuhe::os
