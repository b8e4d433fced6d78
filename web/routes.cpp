#include "web/routes.h"

#include "support/text.h"
#include "web/documents.h"

namespace chuhe::web {
namespace {

/// The text of each file of the page, by its path.
const std::map<std::string_view, std::string_view> kPageFiles{
#include "page_files.inc"
};

Reply answer_file(Services& /*services*/, Request& request) {
    const auto& [path, text] = *kPageFiles.find(request.path == "/" ? "/index.html" : request.path);
    const std::map<std::string_view, std::string_view> types{
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".svg", "image/svg+xml"}};
    return {.body = std::string{text}, .content_type = types.at(path.substr(path.rfind('.')))};
}

/// Null if there is nothing at the path.
Route route_at(std::string_view path) {
    constexpr std::string_view kPrefix = "/api/v1/";
    if (!path.starts_with(kPrefix)) {
        return path == "/" || kPageFiles.contains(path) ? answer_file : nullptr;
    }
    for (const RouteTable& table : {position_routes(), engine_routes(), record_routes()}) {
        if (const auto found = table.find(path.substr(kPrefix.size())); found != table.end()) {
            return found->second;
        }
    }
    return nullptr;
}

}  // namespace

Reply answer(Services& services, Request request) {
    try {
        const Route route = route_at(request.path);
        return route ? route(services, request)
                     : refusal(Status::NotFound, "there is nothing at " + in_quotes(request.path));
    } catch (const std::exception& error) {
        return refusal_of(error);
    }
}

std::string_view method_of(std::string_view path) {
    const Route route = route_at(path);
    if (!route) {
        return "";
    }
    return route == answer_file || path == "/api/v1/about" ? "GET" : "POST";
}

Reply refusal(Status status, std::string_view cause) {
    return {.status = status, .body = reply_with({{"error", cause}}).body};
}

}  // namespace chuhe::web
