// The folder behind --out, --resume, --shard and `chuhe merge`, for any job made of numbered items.
// Every failure throws InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/jobs/journal.h"
#include "tools/jobs/run_files.h"
#include "tools/jobs/shard.h"

namespace chuhe::jobs {

/// What a job is. Its settings are everything that its results depend on, and nothing else.
struct Job {
    /// The one setting that may grow when a job is resumed.
    static constexpr const char* kLength = "games";

    /// The command, such as "match" or "perft".
    std::string kind;
    std::map<std::string, std::string> settings{};
    /// What else the folder keeps. Unlike the settings, these may differ from run to run.
    std::map<std::string, std::string> notes{};

    /// Throws InputError if there is no such setting.
    [[nodiscard]] const std::string& setting(const std::string& name) const;
};

/// One shard of a job, in progress: a manifest, and a journal that is locked while this lives.
class WorkFolder {
public:
    /// Opens `shard.folder(out)`, making it if need be. A folder with work in it is refused unless
    /// `resume` is set and it can be resumed as this job. `results` are the files that the job will
    /// write there, and a folder that has one of them from elsewhere is refused too.
    WorkFolder(const std::filesystem::path& out, const Job& job, Shard shard, bool resume,
               std::initializer_list<std::string_view> results = {});

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] Journal& journal() { return *journal_; }
    /// What to tell the user of a run that ends early.
    [[nodiscard]] std::string resume_advice() const;

private:
    std::filesystem::path path_;
    std::optional<Journal> journal_;
};

/// Keeps a run's outputs off the manifest and the journal of a work folder, present or to come.
void add_as_input(const std::filesystem::path& folder, RunFiles& run);

/// Throws InputError if `folder`, which is not yet a run's own, has a file with one of the names.
void require_free_names(const std::filesystem::path& folder,
                        std::initializer_list<std::string_view> names);

/// What one work folder holds, in today's terms whatever version wrote it.
struct StoredWork {
    std::filesystem::path folder;
    Job job;
    Shard shard{};
    /// Of a journal that was begun in an older version of the format, and so is never rewritten.
    std::optional<Journal::Stamp> older_stamp{};

    [[nodiscard]] std::filesystem::path journal() const;
    [[nodiscard]] Journal::Stamp stamp() const;
    /// Throws InputError unless it is the same shard of the same job, or of a shorter one.
    void require_resumable_as(const Job& wanted, const Shard& wanted_shard) const;
};

/// Empty if it is no work folder.
[[nodiscard]] std::optional<StoredWork> work_in(const std::filesystem::path& folder);

/// The work in `path`, or else at any depth under it, which may be none.
[[nodiscard]] std::vector<StoredWork> all_work_under(const std::filesystem::path& path);

/// The work in `path`, a work folder or the parent of some. Throws InputError if there is none.
[[nodiscard]] std::vector<StoredWork> find_work(const std::filesystem::path& path);

/// All the shards of one job, for reading.
class ShardSet {
public:
    /// Whether all of the work must be there.
    enum class Need : std::uint8_t { Whole, Any };

    /// Each path is a work folder, or the parent of some. Refuses folders of different jobs, and
    /// doubled shards.
    explicit ShardSet(std::span<const std::string> paths, Need need = Need::Whole);

    [[nodiscard]] const Job& job() const { return job_; }
    [[nodiscard]] const std::vector<StoredWork>& shards() const { return shards_; }
    /// How many items are finished.
    [[nodiscard]] std::uint64_t size() const { return size_; }
    /// No item from this one on is finished.
    [[nodiscard]] std::uint64_t end() const { return end_; }
    /// The entry of an item, from the shard that owns `unit`: the item, or a group of items that
    /// stay together. An unfinished one is empty, or if the whole is needed an error that names
    /// the folder to resume.
    [[nodiscard]] std::optional<Journal::Entry> find(std::uint64_t item, std::uint64_t unit) const;

private:
    [[nodiscard]] std::string folder_of(int number) const;

    Need need_;
    Job job_;
    std::vector<StoredWork> shards_;
    /// By the shard's number.
    std::map<int, Journal> journals_;
    std::uint64_t size_ = 0;
    std::uint64_t end_ = 0;
};

}  // namespace chuhe::jobs
