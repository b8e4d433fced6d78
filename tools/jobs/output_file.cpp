#include "tools/jobs/output_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>
#include <tuple>
#include <utility>

#include "support/error.h"
#include "tools/os/file.h"
#include "tools/os/interrupt.h"

namespace chuhe::jobs {
namespace {

namespace fs = std::filesystem;

struct NewFile {
    fs::path path;
    std::size_t number = 0;
    /// Not open after a failure.
    os::Descriptor file{};
};

/// Makes the first of NAME`mark`.EXT, NAME`mark`-2.EXT and so on that is free. The system decides
/// which is, so two runs at once never get the same.
NewFile create_numbered(const fs::path& base, std::string_view mark, std::size_t number) {
    for (NewFile made{.path = base, .number = number};; ++made.number) {
        fs::path name = base.stem();
        name += mark;
        name += made.number > 1 ? fmt::format("-{}", made.number) : "";
        made.path.replace_filename(name += base.extension());
        made.file = os::open_file(made.path, os::Access::Create);
        if (made.file.is_open() || errno != EEXIST) {
            return made;
        }
    }
}

/// An empty file, such as one from mktemp, has nothing to lose.
bool is_vacant(const fs::path& path) {
    std::error_code error;
    return fs::file_size(path, error) == 0 || error == std::errc::no_such_file_or_directory;
}

}  // namespace

OutputFile::OutputFile(fs::path path, Mode mode, RunFiles& run)
    : name_{std::move(path)}, mode_{mode}, run_{&run}, is_stream_{os::is_stream(name_)} {
    if (mode != Mode::Rewrite || is_stream_) {
        run.require_no_input(name_);
    }
    if (!is_stream_) {
        run.add_output(name_);
        os::survive_closed_pipes();
    }
    std::ignore = os::interrupt_token();
    prepare();
}

OutputFile::OutputFile(fs::path path) : name_{std::move(path)}, is_stream_{os::is_stream(name_)} {
    prepare();
}

void OutputFile::prepare() {
    path_ = is_stream_ ? name_ : os::follow_links(name_);
    if (is_stream_ || grows_in_place()) {
        std::error_code ignored;
        is_new_ = !fs::exists(path_, ignored);
        open_in_place();
        return;
    }
    if (path_.empty() || (!os::is_writable(path_) && errno != ENOENT)) {
        errno = path_.empty() ? ENOENT : errno;
        fail();
    }
    // A trial, so that a bad path costs no work. The real draft comes with the first piece, and a
    // run that is killed before then leaves nothing behind.
    open_draft();
    remove_draft();
}

OutputFile::~OutputFile() {
    if (is_committed_ || is_stream_) {
        return;
    }
    if (!has_pieces_ || mode_ == Mode::Whole) {
        remove_draft();
        remove_if_unused();
    } else if (mode_ != Mode::Copy) {
        keep_pieces();
    } else if (!is_in_place_) {
        remove_draft();
        run_->tell(name_.string() + " is left as it was");
    }
}

bool OutputFile::grows_in_place() const {
    return mode_ == Mode::Append ||
           ((mode_ == Mode::Growing || mode_ == Mode::Copy) && is_vacant(path_));
}

void OutputFile::write(std::string_view piece) {
    if (!file_.is_open()) {
        is_in_place_ ? open_in_place() : open_draft();
    }
    for (std::size_t done = 0; done < piece.size();) {
        const std::int64_t written = os::write_some(file_, piece.substr(done));
        if (written <= 0) {
            const int cause = errno;
            if (const std::int64_t end = os::size_of(file_); end > 0 && done > 0) {
                std::ignore = os::cut_to(file_, end - static_cast<std::int64_t>(done));
            }
            errno = cause;
            fail();
        }
        done += static_cast<std::size_t>(written);
    }
    has_pieces_ = true;
}

void OutputFile::require_plain_file() const {
    if (is_stream_) {
        throw InputError{
            fmt::format("cannot write {}: this result needs a file, not a stream", name_.string())};
    }
}

void OutputFile::write_through(const std::function<bool(const fs::path&)>& fill) {
    require_plain_file();
    open_draft();
    try {
        has_pieces_ = fill(draft_);
    } catch (const InputError& cause) {
        throw InputError{fmt::format("cannot write {}: {}", name_.string(), cause.what())};
    }
}

void OutputFile::commit() {
    if (!has_pieces_) {
        // A result may be empty, and the older file must not pass for it.
        write("");
    }
    if (!draft_.empty()) {
        close_draft();
        move_draft_to(path_);
    } else if (file_.is_open() && !is_stream_ && !os::sync_to_disk(file_.number())) {
        fail();
    }
    if (!is_stream_) {
        os::sync_folder(path_.parent_path());
    }
    is_committed_ = true;
}

OutputFile::Numbered OutputFile::write_new(const fs::path& path, std::size_t number,
                                           std::string_view bytes) {
    OutputFile output;
    output.name_ = output.path_ = path;
    output.write(bytes);
    output.close_draft();
    NewFile reserved = create_numbered(path, "", number);
    if (!reserved.file.is_open()) {
        output.fail();
    }
    reserved.file.close();
    output.move_draft_to(reserved.path);
    return {reserved.path, reserved.number};
}

void OutputFile::open_in_place() {
    file_ = is_stream_ ? os::open_stream(path_) : os::open_file(path_, os::Access::Append);
    if (!file_.is_open()) {
        fail();
    }
    is_in_place_ = true;
}

void OutputFile::open_draft() {
    NewFile draft = create_numbered(path_, ".partial", 1);
    if (!draft.file.is_open()) {
        fail();
    }
    draft_ = std::move(draft.path);
    file_ = std::move(draft.file);
    std::error_code error;
    if (const fs::file_status older = fs::status(path_, error); fs::is_regular_file(older)) {
        fs::permissions(draft_, older.permissions(), error);
    }
}

void OutputFile::close_draft() {
    if (!os::sync_to_disk(file_.number())) {
        fail();
    }
    // Windows does not rename a file that is open.
    file_.close();
}

void OutputFile::move_draft_to(const fs::path& path) {
    std::error_code error;
    fs::rename(draft_, path, error);
    if (error) {
        throw InputError{fmt::format("cannot write {}: {}", name_.string(), error.message())};
    }
    draft_.clear();
    is_in_place_ = true;
}

void OutputFile::remove_draft() {
    file_.close();
    if (!draft_.empty()) {
        std::error_code ignored;
        fs::remove(std::exchange(draft_, {}), ignored);
    }
}

void OutputFile::remove_if_unused() {
    if (std::error_code ignored; is_new_ && is_vacant(path_)) {
        fs::remove(path_, ignored);
    }
}

void OutputFile::keep_pieces() {
    // The run has failed already, so each step is only tried.
    std::ignore = os::sync_to_disk(file_.number());
    file_.close();
    if (!draft_.empty() && is_vacant(path_)) {
        std::error_code error;
        fs::rename(draft_, path_, error);
        is_in_place_ = !error;
    }
    os::sync_folder(path_.parent_path());
    run_->tell(is_in_place_ ? "what was finished is in " + name_.string()
                            : name_.string() + " is left as it was; what was finished is in " +
                                  draft_.string());
}

void OutputFile::fail() const {
    const std::string cause = os::last_error();
    throw InputError{fmt::format("cannot write {}: {}", name_.string(), cause)};
}

void write_file(const fs::path& path, std::string_view bytes) {
    OutputFile file{path};
    file.write(bytes);
    file.commit();
}

}  // namespace chuhe::jobs
