#include "tools/jobs/work_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <system_error>

#include "support/path.h"
#include "support/refuse.h"
#include "support/values.h"
#include "tools/jobs/output_file.h"

namespace chuhe::jobs {
namespace {

namespace fs = std::filesystem;

constexpr const char* kManifestFile = "manifest.tsv";
constexpr const char* kJournalFile = "journal.tsv";
constexpr const char* kFormatName = "chuhe-work";
constexpr int kFormatVersion = 3;

bool is_work_folder(const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(folder / kManifestFile, ignored);
}

void write_manifest(const StoredWork& work) {
    std::string text = fmt::format("{}\t{}\nkind\t{}\nshard\t{}\n", kFormatName, kFormatVersion,
                                   work.job.kind, work.shard.text());
    if (work.older_stamp) {
        text += fmt::format("stamp\t{}\n", *work.older_stamp);
    }
    for (const auto& [name, value] : work.job.settings) {
        text += join_fields({"setting", name, value}) + '\n';
    }
    for (const auto& [name, value] : work.job.notes) {
        text += join_fields({"note", name, value}) + '\n';
    }
    write_file(work.folder / kManifestFile, text);
}

/// Version 1 had no stamp. Up to version 2, the built-in engine's settings named its release.
void convert(StoredWork& work, int version) {
    constexpr std::string_view kRelease = " (Chuhe 0.1.0)";
    work.older_stamp = version == 1 ? Journal::kNoStamp : work.stamp();
    for (auto& [name, value] : work.job.settings) {
        if (value.ends_with(kRelease) && !name.ends_with("name")) {
            value.resize(value.size() - kRelease.size());
        }
    }
}

StoredWork read_manifest(const fs::path& folder) {
    const fs::path path = folder / kManifestFile;
    std::ifstream file{path, std::ios::binary};
    if (!file) {
        refuse("cannot read {}: {}", path.string(), os::last_error());
    }
    StoredWork work{.folder = folder, .job = {}, .shard = {.count = 0}};
    int version = 0;
    int number = 1;
    try {
        for (std::string line; std::getline(file, line); ++number) {
            const std::vector<std::string> fields = split_fields(line);
            const auto is = [&fields](std::string_view key, std::size_t values) {
                return fields[0] == key && fields.size() == 1 + values;
            };
            if (is(kFormatName, 1)) {
                version = read_whole(fields[1], 1, kFormatVersion, "the format's version");
            } else if (is("kind", 1)) {
                work.job.kind = fields[1];
            } else if (is("shard", 1)) {
                work.shard = Shard::parse(fields[1]);
            } else if (is("stamp", 1)) {
                work.older_stamp = read_whole(fields[1], Journal::Stamp{0}, ~Journal::Stamp{0});
            } else if (is("setting", 2) || is("note", 2)) {
                (is("note", 2) ? work.job.notes : work.job.settings)[fields[1]] = fields[2];
            } else if (!split_words(line).empty()) {
                refuse("{} is no line of a manifest", in_quotes(line));
            }
        }
        if (version == 0 || work.job.kind.empty() || work.shard.count == 0) {
            refuse("the manifest lacks its version, its kind or its shard");
        }
    } catch (const InputError& error) {
        refuse("{}:{}: {}", path.string(), number, error.what());
    }
    if (version < kFormatVersion) {
        convert(work, version);
    }
    return work;
}

std::uint64_t length_of(const Job& job) {
    const auto found = job.settings.find(Job::kLength);
    return found == job.settings.end() ? 0
                                       : parse_integer<std::uint64_t>(found->second).value_or(0);
}

/// Else a part of a scheduler's job that is run again would count its tasks anew, and start afresh.
void require_same_split(const fs::path& out, const Shard& shard) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator{out, ignored}) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with("shard-") && !name.ends_with(fmt::format("-of-{}", shard.count)) &&
            is_work_folder(entry.path())) {
            refuse(
                "the scheduler calls this task {} of {}, but {} is from another split; to run a "
                "task again, give --shard K/N, and its own folder as --out",
                shard.number, shard.count, entry.path().string());
        }
    }
}

/// Their lengths may differ. `where` says whose job `wanted` is, such as "here".
void require_same_job(const fs::path& folder, const Job& found, const Job& wanted,
                      const std::string& where) {
    const auto require = [&](const std::string& name, const std::string& a, const std::string& b) {
        if (a != b) {
            refuse("{} was made with other settings: {} is {} there, and {} {}", folder.string(),
                   name, in_quotes(a), in_quotes(b), where);
        }
    };
    const auto value_in = [](const Job& job, const std::string& name) {
        return job.settings.contains(name) ? job.settings.at(name) : "(not set)";
    };
    require("the command", found.kind, wanted.kind);
    for (const Job* const job : {&found, &wanted}) {
        for (const auto& [name, value] : job->settings) {
            if (name != Job::kLength) {
                require(name, value_in(found, name), value_in(wanted, name));
            }
        }
    }
}

/// `Walk` goes over a folder's entries, or over all below it.
template <class Walk>
std::vector<StoredWork> work_at(const fs::path& path) {
    if (is_work_folder(path)) {
        return {read_manifest(path)};
    }
    std::vector<StoredWork> found;
    std::error_code error;
    for (Walk entry{path, error}; !error && entry != Walk{}; entry.increment(error)) {
        if (is_work_folder(entry->path())) {
            found.push_back(read_manifest(entry->path()));
        }
    }
    std::ranges::sort(found, {}, &StoredWork::folder);
    return found;
}

}  // namespace

const std::string& Job::setting(const std::string& name) const {
    const auto found = settings.find(name);
    if (found == settings.end()) {
        refuse("the folder's manifest lacks the setting '{}'", name);
    }
    return found->second;
}

fs::path StoredWork::journal() const {
    return folder / kJournalFile;
}

Journal::Stamp StoredWork::stamp() const {
    std::vector<std::string> facts{job.kind, shard.text()};
    for (const auto& [name, value] : job.settings) {
        if (name != Job::kLength) {
            facts.insert(facts.end(), {name, value});
        }
    }
    return older_stamp.value_or(checksum(join_fields(facts)));
}

void StoredWork::require_resumable_as(const Job& wanted, const Shard& wanted_shard) const {
    require_same_job(folder, job, wanted, "here");
    if (shard.text() != wanted_shard.text()) {
        refuse("{} holds shard {}, not {}", folder.string(), shard.text(), wanted_shard.text());
    }
    if (length_of(wanted) < length_of(job)) {
        refuse("{} was made with other settings: {} is {} there, and can grow, but not shrink",
               folder.string(), Job::kLength, length_of(job));
    }
}

std::optional<StoredWork> work_in(const fs::path& folder) {
    return is_work_folder(folder) ? std::optional{read_manifest(folder)} : std::nullopt;
}

void add_as_input(const fs::path& folder, RunFiles& run) {
    run.add_input(folder / kManifestFile);
    run.add_input(folder / kJournalFile);
}

void require_free_names(const fs::path& folder, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        if (std::error_code ignored; fs::exists(fs::symlink_status(folder / name, ignored))) {
            refuse("{} is not from this run, and would be lost; move it, or name another folder",
                   (folder / name).string());
        }
    }
}

WorkFolder::WorkFolder(const fs::path& out, const Job& job, Shard shard, bool resume,
                       std::initializer_list<std::string_view> results)
    : path_{shard.folder(out)} {
    if (shard.automatic) {
        require_same_split(out, shard);
    }
    std::error_code error;
    fs::create_directories(path_, error);
    if (error) {
        refuse("cannot make {}: {}", path_.string(), error.message());
    }
    StoredWork work{path_, job, shard};
    if (const std::optional<StoredWork> found = work_in(path_)) {
        if (!resume) {
            refuse("{} already holds a run; add --resume to go on with it, or name another folder",
                   path_.string());
        }
        found->require_resumable_as(job, shard);
        work.older_stamp = found->older_stamp;
    } else if (const auto size = fs::file_size(work.journal(), error); !error && size > 0) {
        refuse("{} has a {} but no {}, so its settings are unknown", path_.string(), kJournalFile,
               kManifestFile);
    } else {
        require_free_names(path_, results);
    }
    // The lock comes first, so that of two runs started together only one writes a manifest.
    journal_.emplace(work.journal(), Journal::Mode::Append, work.stamp());
    write_manifest(work);
}

std::string WorkFolder::resume_advice() const {
    return fmt::format("what was finished is in {}, and --resume goes on from there",
                       path_.string());
}

std::vector<StoredWork> all_work_under(const fs::path& path) {
    return work_at<fs::recursive_directory_iterator>(path);
}

std::vector<StoredWork> find_work(const fs::path& path) {
    std::vector<StoredWork> found = work_at<fs::directory_iterator>(path);
    if (std::error_code ignored; found.empty()) {
        refuse("{} is not a folder made with --out: it {}", path.string(),
               fs::exists(path, ignored) ? "has no manifest" : "does not exist");
    }
    return found;
}

ShardSet::ShardSet(std::span<const std::string> paths, Need need) : need_{need} {
    for (const std::string& path : paths) {
        std::ranges::move(find_work(utf8_path(path)), std::back_inserter(shards_));
    }
    const StoredWork& first = shards_.at(0);
    job_ = first.job;
    for (const StoredWork& work : shards_) {
        require_same_job(work.folder, work.job, job_, "in " + first.folder.string());
        if (work.shard.count != first.shard.count) {
            refuse("{} is one of {} shards, but {} is one of {}", work.folder.string(),
                   work.shard.count, first.folder.string(), first.shard.count);
        }
        // A shard that has not been extended like the others is merely unfinished.
        if (length_of(work.job) > length_of(job_)) {
            job_ = work.job;
        }
        const auto [part, is_new] = journals_.try_emplace(work.shard.number, work.journal(),
                                                          Journal::Mode::Read, work.stamp());
        if (!is_new) {
            refuse("shard {} is given twice: {} and {}", work.shard.text(),
                   folder_of(work.shard.number), work.folder.string());
        }
        const Journal& journal = part->second;
        size_ += journal.size();
        end_ = std::max(end_, journal.size() > 0 ? journal.item_at(journal.size() - 1) + 1 : 0);
    }
    for (int number = 1; need == Need::Whole && number <= first.shard.count; ++number) {
        if (!journals_.contains(number)) {
            refuse("shard {}/{} is missing; --partial merges the others", number,
                   first.shard.count);
        }
    }
    // In version 1 repeated pairs counted, so an SPRT may have ended before today's would.
    if (first.older_stamp == Journal::kNoStamp && job_.settings.contains("sprt")) {
        need_ = Need::Any;
    }
}

std::string ShardSet::folder_of(int number) const {
    const auto number_of = [](const StoredWork& work) { return work.shard.number; };
    return std::ranges::find(shards_, number, number_of)->folder.string();
}

std::optional<Journal::Entry> ShardSet::find(std::uint64_t item, std::uint64_t unit) const {
    const int count = shards_[0].shard.count;
    const int number = 1 + static_cast<int>(unit % static_cast<std::uint64_t>(count));
    std::optional<Journal::Entry> entry =
        journals_.contains(number) ? journals_.at(number).find(item) : std::nullopt;
    if (!entry && need_ == Need::Whole) {
        refuse(
            "shard {}/{} in {} is unfinished; run it again with --resume, or merge with --partial",
            number, count, folder_of(number));
    }
    return entry;
}

}  // namespace chuhe::jobs
