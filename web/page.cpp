#include "web/page.h"

#include <map>

namespace chuhe::web {
namespace {

/// The text of each file, by its path.
const std::map<std::string_view, std::string_view> kPageFiles{
#include "page_files.inc"
};

std::string_view content_type_of(std::string_view path) {
    if (path.ends_with(".js")) {
        return "text/javascript; charset=utf-8";
    }
    if (path.ends_with(".css")) {
        return "text/css; charset=utf-8";
    }
    return path.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

}  // namespace

std::optional<Reply> page_file(std::string_view path) {
    const auto file = kPageFiles.find(path == "/" ? "/index.html" : path);
    if (file == kPageFiles.end()) {
        return std::nullopt;
    }
    return Reply{.body = std::string{file->second}, .content_type = content_type_of(file->first)};
}

}  // namespace chuhe::web
