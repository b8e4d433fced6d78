#include "tools/jobs/output_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdint>
#include <tuple>
#include <utility>

#include "support/refuse.h"
#include "tools/os/file.h"
#include "tools/os/interrupt.h"

namespace chuhe::jobs {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(const fs::path& name, std::string_view cause = os::last_error()) {
    refuse("cannot write {}: {}", name.string(), cause);
}

[[noreturn]] void fail_to_replace(const fs::path& name, const fs::path& draft,
                                  const std::string& cause) {
    fail_to_write(name, cause + "; the result is in " + draft.string());
}

/// Makes the first of NAME`mark`.EXT, NAME`mark`-2.EXT and so on that is free, and turns `path`
/// into its name. The system decides which is free, so two runs at once never get the same.
os::Descriptor create_numbered(fs::path& path, std::string_view mark, std::size_t& number) {
    for (const fs::path base = path;;) {
        fs::path name = base.stem() += mark;
        name += number > 1 ? fmt::format("-{}", number) : "";
        ++number;
        os::Descriptor file =
            os::open_file(path.replace_filename(name += base.extension()), os::Access::Create);
        if (file.is_open()) {
            return file;
        }
        if (errno != EEXIST) {
            fail_to_write(base);
        }
    }
}

bool write_all(const os::Descriptor& file, std::string_view bytes) {
    for (std::int64_t written = 0; !bytes.empty();
         bytes.remove_prefix(static_cast<std::size_t>(written))) {
        written = os::write_some(file, bytes);
        if (written <= 0) {
            return false;
        }
    }
    return true;
}

/// An empty file, such as one from mktemp, has nothing to lose.
bool is_vacant(const fs::path& path) {
    const os::Descriptor file = os::open_file(path, os::Access::Read);
    return file.is_open() ? os::size_of(file) == 0 : errno == ENOENT;
}

}  // namespace

OutputFile::OutputFile(fs::path path, RunFiles& run)
    : name_{std::move(path)}, run_{&run}, is_only_copy_{true} {
    run.add_output(name_);
    std::ignore = os::interrupt_token();
    check_target();
    if (!path_.empty()) {
        os::survive_closed_pipes();
    }
}

OutputFile::OutputFile(fs::path path) : name_{std::move(path)} {
    check_target();
}

void OutputFile::check_target() {
    if (os::is_stream(name_)) {
        open_in_place();
        return;
    }
    path_ = os::follow_links(name_);
    if (path_.empty()) {
        fail_to_write(name_, "the name is empty");
    }
    // A trial, so that a bad path costs no work. The real file comes with the first piece, and a
    // run that is killed before then leaves nothing behind.
    if (!os::is_writable(path_) && errno != ENOENT) {
        fail_to_write(name_);
    }
    open_draft();
    remove_draft();
}

OutputFile::~OutputFile() {
    if (is_committed_ || path_.empty() || !file_.is_open()) {
        return;
    }
    // The run has failed already, so each step is only tried.
    const bool is_empty = os::size_of(file_) == 0;
    std::ignore = os::sync_to_disk(file_.number());
    file_.close();
    if (is_empty || !is_only_copy_) {
        if (!is_empty && !draft_.empty() && run_ != nullptr) {
            run_->tell(name_.string() + " is left as it was");
        }
        os::remove_file(is_empty && draft_.empty() ? path_ : draft_);
        return;
    }
    if (!draft_.empty() && is_vacant(path_) && os::move_over(draft_, path_)) {
        draft_.clear();
    }
    os::sync_folder(path_.parent_path());
    run_->tell(draft_.empty() ? "what was finished is in " + name_.string()
                              : name_.string() + " is left as it was; what was finished is in " +
                                    draft_.string());
}

void OutputFile::write(std::string_view piece) {
    if (!file_.is_open()) {
        const bool has_free_way = run_ != nullptr && !run_->reads(path_) && is_vacant(path_);
        is_committed_ || has_free_way ? open_in_place() : open_draft();
    }
    const std::int64_t size = path_.empty() ? -1 : os::size_of(file_);
    if (!write_all(file_, piece)) {
        const std::string cause = os::last_error();
        std::ignore = size >= 0 && os::cut_to(file_, size);
        fail_to_write(name_, cause);
    }
}

void OutputFile::write_through(const std::function<bool(const fs::path&)>& fill) {
    if (path_.empty()) {
        fail_to_write(name_, "this result needs a file, not a stream");
    }
    open_draft();
    is_only_copy_ = false;
    try {
        if (fill(draft_)) {
            is_only_copy_ = run_ != nullptr;
            return;
        }
    } catch (const InputError& cause) {
        fail_to_write(name_, cause.what());
    }
    remove_draft();
}

void OutputFile::commit() {
    // A result may be empty, and the older file must not pass for it.
    write("");
    if (path_.empty()) {
        return;
    }
    if (!os::sync_to_disk(file_.number())) {
        fail_to_write(name_);
    }
    // Windows does not rename a file that is open.
    file_.close();
    if (!draft_.empty()) {
        if (run_ != nullptr && run_->reads(path_) && !is_vacant(path_)) {
            keep_older_bytes();
        }
        if (!os::move_over(draft_, path_)) {
            fail_to_replace(name_, draft_, os::last_error());
        }
        draft_.clear();
    }
    os::sync_folder(path_.parent_path());
    is_committed_ = true;
}

void OutputFile::keep_older_bytes() const {
    fs::path backup = fs::path{path_} += ".bak";
    std::size_t number = 1;
    create_numbered(backup, "", number).close();
    if (!os::move_over(path_, backup)) {
        const std::string cause = os::last_error();
        os::remove_file(backup);
        fail_to_replace(name_, draft_, cause);
    }
    run_->tell(fmt::format("what {} held before is in {}", name_.string(), backup.string()));
}

void OutputFile::open_in_place() {
    file_ = path_.empty() ? os::open_stream(name_) : os::open_file(path_, os::Access::Append);
    if (!file_.is_open()) {
        fail_to_write(name_);
    }
}

void OutputFile::open_draft() {
    fs::path draft = path_;
    std::size_t number = 1;
    file_ = create_numbered(draft, ".partial", number);
    draft_ = std::move(draft);
    os::copy_permissions(path_, draft_);
}

void OutputFile::remove_draft() {
    file_.close();
    os::remove_file(std::exchange(draft_, {}));
}

void write_file(const fs::path& path, std::string_view bytes) {
    OutputFile file{path};
    file.write(bytes);
    file.commit();
}

fs::path write_new_file(const fs::path& path, std::size_t& number, std::string_view bytes) {
    fs::path name = path;
    os::Descriptor file = create_numbered(name, "", number);
    if (!write_all(file, bytes) || !os::sync_one_of_many(file.number())) {
        const std::string cause = os::last_error();
        file.close();
        os::remove_file(name);
        fail_to_write(name, cause);
    }
    return name;
}

}  // namespace chuhe::jobs
