// The folder behind --out, --resume, --shard and `chuhe merge`, for any job made of numbered items.
// Every failure throws InputError.
#pragma once

#include <cstdint>
#include <deque>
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

/// What a job is: everything that its results depend on, and nothing else.
struct Job {
    /// The command, such as "match" or "perft".
    std::string kind;
    std::map<std::string, std::string> settings{};

    /// Throws InputError if there is no such setting.
    [[nodiscard]] const std::string& setting(const std::string& name) const;
};

/// One shard of a job, in progress: a manifest, and a journal that is locked while this lives.
class WorkFolder {
public:
    /// Opens `shard.folder(out)`, making it if need be. A folder with work in it is refused unless
    /// `resume` is set and it was made for the same job and shard. `results` are the files that the
    /// job will write there, and a folder that has one of them from elsewhere is refused too.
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

/// What one work folder holds.
struct StoredWork {
    Job job;
    std::filesystem::path journal;
};

/// The work in `path`, a work folder or the parent of some, for a reader that can do without some
/// shards. Throws InputError if there is none.
[[nodiscard]] std::vector<StoredWork> find_work(const std::filesystem::path& path);

/// All the shards of one job, for reading.
class ShardSet {
public:
    /// Each path is a work folder, or the parent of some. Refuses folders of different jobs, and
    /// missing or doubled shards.
    explicit ShardSet(std::span<const std::string> paths);

    [[nodiscard]] const Job& job() const { return job_; }
    [[nodiscard]] std::span<const std::filesystem::path> folders() const { return folders_; }
    /// The journal of the shard that owns `unit`: an item, or a group of items that stay together.
    [[nodiscard]] const Journal& journal_for(std::uint64_t unit) const;
    /// An item's entry. If it is unfinished, the error names the folder to resume.
    [[nodiscard]] Journal::Entry at(std::uint64_t item, std::uint64_t unit) const;
    [[nodiscard]] Journal::Entry at(std::uint64_t item) const { return at(item, item); }

private:
    Job job_;
    /// Both in the order of the shards' numbers.
    std::vector<std::filesystem::path> folders_;
    std::deque<Journal> journals_;
};

}  // namespace chuhe::jobs
