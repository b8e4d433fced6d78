#include "tools/jobs/output_file.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "support/error.h"
#include "support/path.h"
#include "tools/os/file.h"

namespace chuhe::jobs {

OutputFile::OutputFile(std::filesystem::path path) : path_{std::move(path)} {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const fs::file_status status = fs::status(path_, ignored);
    const bool replaces = fs::is_regular_file(status);
    if (replaces && fs::is_symlink(path_, ignored)) {
        path_ = fs::canonical(path_);
    }
    if (replaces && !os::is_writable(path_)) {
        fail();
    }
    if (replaces || !fs::exists(status)) {
        draft_ = utf8_path(fmt::format("{}.{}.part", path_.string(), getpid()));
    }
    file_ = os::create_stream(draft_.empty() ? path_ : draft_);
    if (file_ == nullptr) {
        fail();
    }
    if (replaces) {
        fs::permissions(draft_, status.permissions(), ignored);
    }
}

OutputFile::~OutputFile() {
    if (file_ != nullptr) {
        std::fclose(file_);
    }
    if (!draft_.empty()) {
        std::error_code ignored;
        std::filesystem::remove(draft_, ignored);
    }
}

void OutputFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) {
        fail();
    }
}

void OutputFile::commit() {
    const bool drafted = !draft_.empty();
    if (std::fflush(file_) != 0 || (drafted && !os::sync_to_disk(fileno(file_))) ||
        std::fclose(std::exchange(file_, nullptr)) != 0) {
        fail();
    }
    if (drafted) {
        std::error_code error;
        std::filesystem::rename(draft_, path_, error);
        if (error) {
            throw InputError{fmt::format("cannot write {}: {}", path_.string(), error.message())};
        }
    }
    draft_.clear();
}

void OutputFile::fail() const {
    const std::string cause = std::generic_category().message(errno);
    throw InputError{fmt::format("cannot write {}: {}", path_.string(), cause)};
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
    OutputFile file{path};
    file.write(bytes);
    file.commit();
}

}  // namespace chuhe::jobs
