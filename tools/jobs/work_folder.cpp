#include "tools/jobs/work_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <system_error>

#include "support/error.h"
#include "support/path.h"
#include "support/text.h"
#include "tools/jobs/fields.h"
#include "tools/jobs/output_file.h"

namespace chuhe::jobs {
namespace {

namespace fs = std::filesystem;

constexpr const char* kManifestFile = "manifest.tsv";
constexpr const char* kJournalFile = "journal.tsv";
constexpr const char* kFormatName = "chuhe-work";

bool is_work_folder(const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(folder / kManifestFile, ignored);
}

void write_manifest(const StoredWork& work) {
    std::string text = join_fields({kFormatName, std::to_string(work.job.version)}) + '\n' +
                       join_fields({"kind", work.job.kind}) + '\n' +
                       join_fields({"shard", work.shard.text()}) + '\n';
    for (const auto& [name, value] : work.job.settings) {
        text += join_fields({"setting", name, value}) + '\n';
    }
    write_file(work.folder / kManifestFile, text);
}

StoredWork read_manifest(const fs::path& folder) {
    const fs::path path = folder / kManifestFile;
    std::ifstream file{path, std::ios::binary};
    if (!file) {
        throw InputError{fmt::format("cannot read {}: {}", path.string(), os::last_error())};
    }
    int line_number = 0;
    std::string line;
    const auto read_line = [&] {
        for (line.clear(); split_words(line).empty() && std::getline(file, line);) {
            ++line_number;
        }
        return static_cast<bool>(file);
    };
    const auto fields_of = [&line](std::string_view key, std::size_t values) {
        std::vector<std::string> fields = split_fields(line);
        if (fields[0] != key || fields.size() != values + 1) {
            throw InputError{fmt::format("expected a '{}' line, not {}", key, in_quotes(line))};
        }
        return fields;
    };
    const auto next_value = [&](std::string_view key) {
        line_number += read_line() ? 0 : 1;
        return fields_of(key, 1)[1];
    };
    try {
        StoredWork work{.folder = folder, .job = {}};
        const std::string version = next_value(kFormatName);
        work.job.version = parse_integer<int>(version).value_or(0);
        if (work.job.version < 1 || work.job.version > Job::kNewestVersion) {
            throw InputError{fmt::format("the format is version {}, and this program reads 1 to {}",
                                         in_quotes(version), Job::kNewestVersion)};
        }
        work.job.kind = next_value("kind");
        work.shard = Shard::parse(next_value("shard"));
        while (read_line()) {
            const std::vector<std::string> fields = fields_of("setting", 2);
            work.job.settings[fields[1]] = fields[2];
        }
        return work;
    } catch (const InputError& error) {
        throw InputError{fmt::format("{}:{}: {}", path.string(), line_number, error.what())};
    }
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
            throw InputError{fmt::format(
                "the scheduler calls this task {} of {}, but {} is from another split; to run a "
                "task again, give --shard K/N, and its own folder as --out",
                shard.number, shard.count, entry.path().string())};
        }
    }
}

/// Their lengths may differ. `where` says whose job `wanted` is, such as "here".
void require_same_job(const fs::path& folder, const Job& found, const Job& wanted,
                      const std::string& where) {
    const auto require = [&](const std::string& name, const std::string& a, const std::string& b) {
        if (a != b) {
            throw InputError{
                fmt::format("{} was made with other settings: {} is {} there, and {} {}",
                            folder.string(), name, in_quotes(a), in_quotes(b), where)};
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

std::vector<fs::path> work_folders_at(const fs::path& path) {
    if (is_work_folder(path)) {
        return {path};
    }
    std::vector<fs::path> folders;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator{path, error}) {
        if (is_work_folder(entry.path())) {
            folders.push_back(entry.path());
        }
    }
    if (folders.empty()) {
        throw InputError{fmt::format("{} is not a folder made with --out: {}", path.string(),
                                     error ? error.message() : "it has no manifest")};
    }
    std::ranges::sort(folders);
    return folders;
}

}  // namespace

const std::string& Job::setting(const std::string& name) const {
    const auto found = settings.find(name);
    if (found == settings.end()) {
        throw InputError{fmt::format("the folder's manifest lacks the setting '{}'", name)};
    }
    return found->second;
}

fs::path StoredWork::journal() const {
    return folder / kJournalFile;
}

Journal::Stamp StoredWork::stamp() const {
    if (job.version == 1) {
        return Journal::kNoStamp;
    }
    std::vector<std::string> facts{job.kind, shard.text()};
    for (const auto& [name, value] : job.settings) {
        if (name != Job::kLength) {
            facts.insert(facts.end(), {name, value});
        }
    }
    return {checksum(join_fields(facts))};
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
            throw InputError{fmt::format(
                "{} is not from this run, and would be lost; move it, or name another folder",
                (folder / name).string())};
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
        throw InputError{fmt::format("cannot make {}: {}", path_.string(), error.message())};
    }
    if (is_work_folder(path_)) {
        if (!resume) {
            throw InputError{fmt::format(
                "{} already holds a run; add --resume to go on with it, or name another folder",
                path_.string())};
        }
        StoredWork found = read_manifest(path_);
        require_same_job(path_, found.job, job, "here");
        if (found.shard.text() != shard.text()) {
            throw InputError{fmt::format("{} holds shard {}, not {}", path_.string(),
                                         found.shard.text(), shard.text())};
        }
        if (length_of(job) < length_of(found.job)) {
            throw InputError{fmt::format(
                "{} was made with other settings: {} is {} there, and can grow, but not shrink",
                path_.string(), Job::kLength, length_of(found.job))};
        }
        journal_.emplace(found.journal(), Journal::Mode::Append, found.stamp());
        if (length_of(job) > length_of(found.job)) {
            found.job.settings = job.settings;
            write_manifest(found);
        }
        return;
    }
    if (const auto size = fs::file_size(path_ / kJournalFile, error); !error && size > 0) {
        throw InputError{fmt::format("{} has a {} but no {}, so its settings are unknown",
                                     path_.string(), kJournalFile, kManifestFile)};
    }
    require_free_names(path_, results);
    // The lock comes first, so that of two runs started together only one writes a manifest.
    const StoredWork work{path_, job, shard};
    journal_.emplace(work.journal(), Journal::Mode::Append, work.stamp());
    write_manifest(work);
}

std::string WorkFolder::resume_advice() const {
    return fmt::format("what was finished is in {}, and --resume goes on from there",
                       path_.string());
}

std::vector<StoredWork> find_work(const fs::path& path) {
    std::vector<StoredWork> found;
    for (const fs::path& folder : work_folders_at(path)) {
        found.push_back(read_manifest(folder));
    }
    return found;
}

std::vector<StoredWork> all_work_under(const fs::path& path) {
    if (is_work_folder(path)) {
        return {read_manifest(path)};
    }
    std::vector<StoredWork> found;
    std::error_code error;
    for (fs::recursive_directory_iterator entry{path, error}; !error && entry != fs::end(entry);
         entry.increment(error)) {
        if (is_work_folder(entry->path())) {
            found.push_back(read_manifest(entry->path()));
        }
    }
    std::ranges::sort(found, {}, &StoredWork::folder);
    return found;
}

ShardSet::ShardSet(std::span<const std::string> paths, Need need) : need_{need} {
    fs::path first;
    for (const std::string& path : paths) {
        for (const StoredWork& work : find_work(utf8_path(path))) {
            if (first.empty()) {
                first = work.folder;
                job_ = work.job;
                count_ = work.shard.count;
            }
            require_same_job(work.folder, work.job, job_, "in " + first.string());
            if (work.shard.count != count_) {
                throw InputError{fmt::format("{} is one of {} shards, but {} is one of {}",
                                             work.folder.string(), work.shard.count, first.string(),
                                             count_)};
            }
            // A shard that has not been extended like the others is merely unfinished.
            if (std::pair{length_of(work.job), work.job.version} >
                std::pair{length_of(job_), job_.version}) {
                job_ = work.job;
            }
            const auto [part, is_new] = parts_.try_emplace(work.shard.number, work);
            if (!is_new) {
                throw InputError{fmt::format("shard {} is given twice: {} and {}",
                                             work.shard.text(), part->second.folder.string(),
                                             work.folder.string())};
            }
            if (const Journal& journal = part->second.journal; journal.size() > 0) {
                end_ = std::max(end_, journal.item_at(journal.size() - 1) + 1);
            }
        }
    }
    if (parts_.empty()) {
        throw InputError{"name the folders to merge"};
    }
    for (int number = 1; need == Need::Whole && number <= count_; ++number) {
        if (!parts_.contains(number)) {
            throw InputError{
                fmt::format("shard {}/{} is missing; --partial merges the others", number, count_)};
        }
    }
}

std::vector<fs::path> ShardSet::folders() const {
    std::vector<fs::path> all;
    all.reserve(parts_.size());
    for (const auto& [number, part] : parts_) {
        all.push_back(part.folder);
    }
    return all;
}

std::optional<Journal::Entry> ShardSet::find(std::uint64_t item, std::uint64_t unit) const {
    const int number = 1 + static_cast<int>(unit % static_cast<std::uint64_t>(count_));
    const auto part = parts_.find(number);
    std::optional<Journal::Entry> entry =
        part == parts_.end() ? std::nullopt : part->second.journal.find(item);
    if (!entry && need_ == Need::Whole) {
        throw InputError{fmt::format(
            "shard {}/{} in {} is unfinished; run it again with --resume, or merge with --partial",
            number, count_, part->second.folder.string())};
    }
    return entry;
}

}  // namespace chuhe::jobs
