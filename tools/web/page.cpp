#include "tools/web/page.h"

#include <array>

namespace chuhe::web {
namespace {

struct PageFile {
    std::string_view path;
    std::string_view text;
};

const std::array kPageFiles{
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
    for (const PageFile& file : kPageFiles) {
        if (file.path == (path == "/" ? "/index.html" : path)) {
            return Reply{.body = std::string{file.text},
                         .content_type = content_type_of(file.path)};
        }
    }
    return std::nullopt;
}

}  // namespace chuhe::web
