#include "records/books/open.h"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "records/books/formats.h"
#include "support/error.h"
#include "support/path.h"

namespace chuhe {

SharedBook open_book(const std::filesystem::path& path) {
    constexpr std::string_view kSqliteHeader{"SQLite format 3\0", 16};
    std::ifstream file{path, std::ios::binary};
    std::string header(kSqliteHeader.size(), '\0');
    if (!file || file.read(header.data(), std::ssize(header)).bad()) {
        throw InputError{fmt::format("cannot read {}: {}", path.string(),
                                     std::generic_category().message(errno))};
    }
    if (header == kSqliteHeader) {
        return open_sqlite_book(path);
    }
    file.clear();
    return read_elephant_eye_book(file.seekg(0), path.string());
}

std::vector<SharedBook> open_books(std::string_view paths) {
    std::vector<SharedBook> books;
    for (const std::filesystem::path& path : path_list(paths)) {
        books.push_back(open_book(path));
    }
    return books.empty() ? std::vector{built_in_book()} : books;
}

}  // namespace chuhe
