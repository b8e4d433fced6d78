#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>

#include "tools/jobs/run_files.h"
#include "tools/os/descriptor.h"

namespace chuhe::jobs {

/// Writes every result file, by the rule in docs/commands.md: an older file gives way only to a
/// complete result. Until then the work is in a draft beside it, NAME.partial.EXT. A stream, such
/// as a pipe or /dev/stdout, is written directly. Every failure throws InputError with the path and
/// the cause.
class OutputFile {
public:
    enum class Mode : std::uint8_t {
        /// Of no use unless it is complete, so an unfinished draft is removed.
        Whole,
        /// Each piece is finished work, and is kept however the run ends.
        Pieces,
        /// As Pieces, and the file may be one of the run's inputs.
        Rewrite,
        /// As Pieces, but with no older file in the way it can be read under its name as it grows.
        Growing,
        /// As Growing, but a journal has the pieces too, so an unfinished draft is removed.
        Copy,
        /// The pieces are added to an older file.
        Append,
    };

    /// Refuses at once a path that cannot be written, or that the run has another use for. `run`
    /// must outlive this. From now on no signal or closed pipe ends the process, so the caller must
    /// heed os::interrupt_token().
    OutputFile(std::filesystem::path path, Mode mode, RunFiles& run);
    /// A whole file, under a name that the program chose.
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    /// Without a commit, keeps the pieces and tells where: under the file's name if that is free,
    /// and else in the draft.
    ~OutputFile();

    /// A piece that does not fit on the disk is taken back, so the file holds only whole ones.
    void write(std::string_view piece);
    /// For a library that writes the file itself, as its one piece. `fill` gets the path of an
    /// empty draft, and returns whether that is worth keeping. Its InputError is the cause.
    void write_through(const std::function<bool(const std::filesystem::path&)>& fill);
    /// Refuses a stream, which write_through() cannot fill.
    void require_plain_file() const;
    /// Declares the result complete, and puts it in its place. Later pieces are added there.
    void commit();

    struct Numbered {
        std::filesystem::path path{};
        std::size_t number = 0;
    };

    /// Writes a whole file under the first free name of NAME.EXT, NAME-2.EXT and so on, counting
    /// from `number`, and returns the one taken. It leaves the folder for the caller to sync.
    static Numbered write_new(const std::filesystem::path& path, std::size_t number,
                              std::string_view bytes);

private:
    OutputFile() = default;

    void prepare();
    [[nodiscard]] bool grows_in_place() const;
    void open_in_place();
    void open_draft();
    void close_draft();
    void move_draft_to(const std::filesystem::path& path);
    void remove_draft();
    void keep_pieces();
    void remove_if_unused();
    [[noreturn]] void fail() const;

    /// As the user gave it, for messages.
    std::filesystem::path name_;
    /// Where its links lead.
    std::filesystem::path path_;
    /// Empty unless a draft exists.
    std::filesystem::path draft_;
    Mode mode_ = Mode::Whole;
    const RunFiles* run_ = nullptr;
    os::Descriptor file_;
    bool is_stream_ = false;
    bool is_in_place_ = false;
    bool is_new_ = false;
    bool has_pieces_ = false;
    bool is_committed_ = false;
};

/// Replaces the file at `path` with `bytes`, or leaves it as it was.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace chuhe::jobs
