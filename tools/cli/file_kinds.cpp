#include "tools/cli/file_kinds.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.h"
#include "support/text.h"

namespace chuhe::cli {

bool has_extension(const std::filesystem::path& path,
                   std::initializer_list<std::string_view> extensions) {
    return std::ranges::any_of(extensions,
                               [own = path.extension().string()](std::string_view known) {
                                   return equals_ignoring_case(own, known);
                               });
}

void require_fitting_name(const std::filesystem::path& path, std::string_view extension,
                          std::string_view other_remedy) {
    const bool names_a_kind =
        has_extension(path, {".pgn", ".xqf", ".ubb", ".cbr", ".cbl", ".cbf", ".che", ".mxq", ".fen",
                             ".epd", ".wxf", ".obk", ".pfbook", ".xqb", ".nnue", ".ctb"}) ||
        has_extension(path, {".svg", ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".pdf"}) ||
        has_extension(path, {".json", ".xml", ".htm", ".html", ".csv", ".tsv", ".doc", ".docx",
                             ".xls", ".xlsx", ".db", ".sqlite", ".bin", ".exe"}) ||
        has_extension(path, {".zip", ".gz", ".bz2", ".xz", ".zst", ".7z", ".rar", ".tar"});
    if (names_a_kind && !has_extension(path, {extension})) {
        throw InputError{fmt::format("{} is named as another kind of file; end the name in {}{}",
                                     path.string(), extension, other_remedy)};
    }
}

}  // namespace chuhe::cli
