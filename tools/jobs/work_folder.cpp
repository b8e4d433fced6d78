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
constexpr const char* kFormatVersion = "1";

struct Manifest {
    Job job;
    Shard shard{};
};

bool is_work_folder(const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(folder / kManifestFile, ignored);
}

void write_manifest(const fs::path& folder, const Manifest& manifest) {
    std::string text = join_fields({kFormatName, kFormatVersion}) + '\n' +
                       join_fields({"kind", manifest.job.kind}) + '\n' +
                       join_fields({"shard", manifest.shard.text()}) + '\n';
    for (const auto& [name, value] : manifest.job.settings) {
        text += join_fields({"setting", name, value}) + '\n';
    }
    write_file(folder / kManifestFile, text);
}

Manifest read_manifest(const fs::path& folder) {
    const fs::path path = folder / kManifestFile;
    std::ifstream file{path, std::ios::binary};
    if (!file) {
        throw InputError{fmt::format("cannot read {}: {}", path.string(), os::last_error())};
    }
    int line_number = 0;
    const auto next = [&file, &line_number](std::string_view key, std::size_t values) {
        std::string line;
        std::getline(file, line);
        ++line_number;
        std::vector<std::string> fields = split_fields(line);
        if (fields[0] != key || fields.size() != values + 1) {
            throw InputError{fmt::format("expected a '{}' line, not {}", key, in_quotes(line))};
        }
        return fields;
    };
    try {
        if (const std::string version = next(kFormatName, 1)[1]; version != kFormatVersion) {
            throw InputError{fmt::format("the format is version {}, and this program reads {}",
                                         in_quotes(version), kFormatVersion)};
        }
        Manifest manifest{.job = {.kind = next("kind", 1)[1]}};
        manifest.shard = Shard::parse(next("shard", 1)[1]);
        while (file.peek() != std::ifstream::traits_type::eof()) {
            const std::vector<std::string> fields = next("setting", 2);
            manifest.job.settings[fields[1]] = fields[2];
        }
        return manifest;
    } catch (const InputError& error) {
        throw InputError{fmt::format("{}:{}: {}", path.string(), line_number, error.what())};
    }
}

/// `where` says whose job `wanted` is, such as "here".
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
            require(name, value_in(found, name), value_in(wanted, name));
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
        const Manifest found = read_manifest(path_);
        require_same_job(path_, found.job, job, "here");
        if (found.shard.text() != shard.text()) {
            throw InputError{fmt::format("{} holds shard {}, not {}", path_.string(),
                                         found.shard.text(), shard.text())};
        }
        journal_.emplace(path_ / kJournalFile, Journal::Mode::Append);
        return;
    }
    if (const auto size = fs::file_size(path_ / kJournalFile, error); !error && size > 0) {
        throw InputError{fmt::format("{} has a {} but no {}, so its settings are unknown",
                                     path_.string(), kJournalFile, kManifestFile)};
    }
    require_free_names(path_, results);
    // The lock comes first, so that of two runs started together only one writes a manifest.
    journal_.emplace(path_ / kJournalFile, Journal::Mode::Append);
    write_manifest(path_, {job, shard});
}

std::string WorkFolder::resume_advice() const {
    return fmt::format("what was finished is in {}, and --resume goes on from there",
                       path_.string());
}

std::vector<StoredWork> find_work(const fs::path& path) {
    std::vector<StoredWork> found;
    for (const fs::path& folder : work_folders_at(path)) {
        found.push_back({read_manifest(folder).job, folder / kJournalFile});
    }
    return found;
}

ShardSet::ShardSet(std::span<const std::string> paths) {
    fs::path first;
    for (const std::string& path : paths) {
        for (const fs::path& folder : work_folders_at(utf8_path(path))) {
            const Manifest manifest = read_manifest(folder);
            const auto count = static_cast<std::size_t>(manifest.shard.count);
            if (first.empty()) {
                first = folder;
                job_ = manifest.job;
                folders_.resize(count);
            }
            require_same_job(folder, manifest.job, job_, "in " + first.string());
            if (count != folders_.size()) {
                throw InputError{fmt::format("{} is one of {} shards, but {} is one of {}",
                                             folder.string(), count, first.string(),
                                             folders_.size())};
            }
            fs::path& place = folders_[static_cast<std::size_t>(manifest.shard.number - 1)];
            if (!place.empty()) {
                throw InputError{fmt::format("shard {} is given twice: {} and {}",
                                             manifest.shard.text(), place.string(),
                                             folder.string())};
            }
            place = folder;
        }
    }
    if (folders_.empty()) {
        throw InputError{"name the folders to merge"};
    }
    for (const fs::path& folder : folders_) {
        if (folder.empty()) {
            throw InputError{
                fmt::format("shard {}/{} is missing", journals_.size() + 1, folders_.size())};
        }
        journals_.emplace_back(folder / kJournalFile, Journal::Mode::Read);
    }
}

const Journal& ShardSet::journal_for(std::uint64_t unit) const {
    return journals_[unit % journals_.size()];
}

Journal::Entry ShardSet::at(std::uint64_t item, std::uint64_t unit) const {
    if (std::optional<Journal::Entry> entry = journal_for(unit).find(item)) {
        return *std::move(entry);
    }
    const std::size_t index = unit % folders_.size();
    throw InputError{fmt::format("shard {}/{} in {} is unfinished; run it again with --resume",
                                 index + 1, folders_.size(), folders_[index].string())};
}

}  // namespace chuhe::jobs
