#include "records/folder.h"

#include <algorithm>

#include "records/reader.h"
#include "support/refuse.h"
#include "support/text.h"

namespace chuhe {

bool has_extension(const std::filesystem::path& path,
                   std::initializer_list<std::string_view> extensions) {
    return std::ranges::any_of(extensions,
                               [own = path.extension().string()](std::string_view known) {
                                   return equals_ignoring_case(own, known);
                               });
}

bool is_named_as_games(const std::filesystem::path& path) {
    return has_extension(
        path, {".pgn", ".pgns", ".xqf", ".ubb", ".wxf", ".fen", ".epd", ".cbr", ".cbl", ".cbf"});
}

bool is_named_as_no_games(const std::filesystem::path& path) {
    return has_extension(path, {".svg", ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".json",
                                ".bin", ".exe", ".nnue", ".ctb", ".bak"});
}

bool is_other_file(const std::filesystem::path& path, const Reading& reading) {
    // A note among the games need not have an encoding that can be told.
    const auto holds_no_moves = [&path] {
        std::ifstream file = open_input(path);
        return GameReader{file, {.encoding = kMovesOnly}}.next().value().found_nothing;
    };
    return !reading.is_good() && !is_named_as_games(path) &&
           (reading.found_nothing || (reading.needs_encoding && holds_no_moves()));
}

std::vector<std::filesystem::path> files_under(
    const std::filesystem::path& folder, std::error_code& error,
    const std::function<bool(const std::filesystem::path&)>& unwanted) {
    std::vector<std::filesystem::path> files;
    for (std::filesystem::recursive_directory_iterator entry{folder, error};
         !error && entry != end(entry); entry.increment(error)) {
        const std::filesystem::path& path = entry->path();
        if (path.filename().string().starts_with('.') || (unwanted && unwanted(path))) {
            entry.disable_recursion_pending();
        } else if (std::error_code ignored; entry->is_regular_file(ignored)) {
            files.push_back(path);
        }
    }
    std::ranges::sort(files);
    return files;
}

void require_fitting_name(const std::filesystem::path& path, std::string_view extension,
                          std::string_view other_remedy) {
    const bool names_a_kind =
        (is_named_as_games(path) && !has_extension(path, {".pgns"})) ||
        is_named_as_no_games(path) ||
        has_extension(
            path, {".che",  ".mxq", ".obk", ".pfbook", ".xqb", ".db",   ".sqlite", ".xml",  ".htm",
                   ".html", ".csv", ".tsv", ".pdf",    ".doc", ".docx", ".xls",    ".xlsx", ".zip",
                   ".gz",   ".bz2", ".xz",  ".zst",    ".7z",  ".rar",  ".tar"});
    if (names_a_kind && !has_extension(path, {extension})) {
        refuse("{} is named as another kind of file; end the name in {}{}", path.string(),
               extension, other_remedy);
    }
}

}  // namespace chuhe
