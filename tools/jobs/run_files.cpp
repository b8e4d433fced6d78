#include "tools/jobs/run_files.h"

#include <algorithm>
#include <system_error>

#include "support/path.h"
#include "support/refuse.h"

namespace chuhe::jobs {
namespace {

std::filesystem::path place_of(const std::filesystem::path& path) {
    std::error_code ignored;
    return weakly_canonical(absolute(os::follow_links(path), ignored), ignored);
}

}  // namespace

bool is_same_place(const std::filesystem::path& a, const std::filesystem::path& b) {
    return place_of(a) == place_of(b);
}

RunFiles::File RunFiles::File::at(const std::filesystem::path& path) {
    return {.id = os::id_of(path), .place = place_of(path)};
}

bool RunFiles::File::is_among(const std::vector<File>& files) const {
    return std::ranges::any_of(files, [this](const File& other) {
        return (id && id == other.id) || (!place.empty() && place == other.place);
    });
}

void RunFiles::add_input(const std::filesystem::path& path) {
    if (const std::optional<os::FileId> id = os::id_of(path)) {
        inputs_.push_back({.id = id});
    } else if (!os::is_stream(path)) {
        inputs_.push_back(File::at(path));
    }
}

void RunFiles::add_input(os::Stream stream) {
    inputs_.push_back({.id = os::id_of(stream)});
}

void RunFiles::add_program(const os::Launch& launch) {
    const std::filesystem::path folder = utf8_path(launch.directory);
    inputs_.push_back({.id = os::id_of(utf8_path(launch.program))});
    inputs_.push_back({.id = os::id_of(folder / utf8_path(launch.program))});
    for (const std::string& argument : launch.arguments) {
        inputs_.push_back({.id = os::id_of(folder / utf8_path(argument))});
    }
}

void RunFiles::add_output(const std::filesystem::path& path) {
    if (path != rewritten_ || os::is_stream(path)) {
        require_no_input(path);
    }
    if (os::is_stream(path)) {
        return;
    }
    File file = File::at(path);
    if (file.is_among(outputs_)) {
        refuse("{} is named for two outputs", path.string());
    }
    outputs_.push_back(std::move(file));
}

void RunFiles::require_no_input(const std::filesystem::path& path) const {
    if (reads(path)) {
        refuse("{} is named for two uses: this run reads it, and will not write over it",
               path.string());
    }
}

void RunFiles::require_no_input(os::Stream stream) const {
    if (File{.id = os::id_of(stream)}.is_among(inputs_)) {
        refuse("the output is redirected to a file that this run reads");
    }
}

}  // namespace chuhe::jobs
