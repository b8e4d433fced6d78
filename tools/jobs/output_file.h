#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string_view>

#include "tools/jobs/run_files.h"
#include "tools/os/descriptor.h"

namespace chuhe::jobs {

/// Writes every result file, by the rule in docs/commands.md: an older file gives way only to a
/// complete result, and until then the work is in a draft beside it, NAME.partial.EXT. A stream,
/// such as a pipe or /dev/stdout, is written directly. Every failure throws InputError with the
/// path and the cause.
class OutputFile {
public:
    /// A result that the user named. Each piece is finished work, which is kept however the run
    /// ends, and with no older file in the way it grows under its own name.
    ///
    /// Refuses at once a path that cannot be written, or that the run has another use for. `run`
    /// must outlive this. From now on no signal or closed pipe ends the process, so the caller must
    /// heed os::interrupt_token().
    OutputFile(std::filesystem::path path, RunFiles& run);
    /// A file of the program's own, such as a checkpoint, which appears whole or not at all.
    explicit OutputFile(std::filesystem::path path);

    /// Without a commit, tells where the pieces are.
    ~OutputFile();

    /// A piece that does not fit on the disk is taken back, so the file holds only whole ones.
    void write(std::string_view piece);
    /// For a library that writes the file itself, as its one piece. `fill` gets the path of an
    /// empty draft, and returns whether that is worth keeping. Its InputError is the cause.
    void write_through(const std::function<bool(const std::filesystem::path&)>& fill);
    /// Declares the result complete, and puts it in its place. Later pieces are added there. If the
    /// run has read the older file, that stays beside it as NAME.bak.
    void commit();

    /// Takes the older file as the result so far, to which the pieces are added.
    void continue_older() { is_committed_ = true; }
    /// Says that a journal has the pieces too, so that an unfinished draft need not be kept.
    void treat_as_copy() { is_only_copy_ = false; }

private:
    void check_target();
    void open_in_place();
    void open_draft();
    void remove_draft();
    void keep_older_bytes() const;

    /// As the user gave it, for messages.
    std::filesystem::path name_;
    /// Where its links lead. Empty for a stream.
    std::filesystem::path path_;
    /// Empty unless a draft exists.
    std::filesystem::path draft_;
    const RunFiles* run_ = nullptr;
    os::Descriptor file_;
    bool is_only_copy_ = false;
    bool is_committed_ = false;
};

/// Replaces the file at `path` with `bytes`, or leaves it as it was.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Writes `bytes` under the first free name of NAME.EXT, NAME-2.EXT and so on, and returns that.
/// The search starts at `number`, which it leaves at the next one to try. The caller ends with
/// os::sync_many().
std::filesystem::path write_new_file(const std::filesystem::path& path, std::size_t& number,
                                     std::string_view bytes);

}  // namespace chuhe::jobs
