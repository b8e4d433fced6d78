#include "tools/cli/file_kinds.h"

#include "support/refuse.h"

namespace chuhe::cli {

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

}  // namespace chuhe::cli
