#include "records/books/open.h"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "records/books/keys.h"
#include "records/books/table.h"
#include "support/mapped.h"
#include "support/path.h"
#include "support/refuse.h"

namespace chuhe {
namespace {

/// BOOK.DAT has such entries in the order of their keys, and nothing else. It is little-endian,
/// like every processor that Chuhe runs on.
struct ElephantEyeEntry {
    std::uint32_t key = 0;
    std::uint16_t move = 0;
    std::uint16_t weight = 0;
};

/// With no header to go by, this is also what refuses a file that is no book.
SharedBook read_elephant_eye_book(std::istream& file) {
    std::vector<BookRow> rows;
    const auto refuse_entry = [&rows](std::string_view fault) {
        // Random bytes pass for so many entries less than once in a million files.
        constexpr std::size_t kConvincingEntries = 5;
        throw InputError{
            rows.size() >= kConvincingEntries
                ? fmt::format("it is a damaged BOOK.DAT: entry {} {}", rows.size() + 1, fault)
                : "it is encrypted, or no book: it has neither the SQLite header of OBK, PFBook "
                  "and XQB, nor the entries of BOOK.DAT"};
    };
    for (ElephantEyeEntry entry; file.read(reinterpret_cast<char*>(&entry), sizeof entry);) {
        if (!move_from_elephant_eye(entry.move)) {
            refuse_entry("holds no move");
        }
        if (!rows.empty() && entry.key < rows.back().key) {
            refuse_entry("is out of order");
        }
        rows.push_back({.key = entry.key, .move = entry.move, .score = entry.weight});
    }
    if (file.gcount() != 0 || file.bad()) {
        refuse_entry("is cut short");
    }
    if (rows.empty()) {
        refuse("it is empty");
    }
    return book_of_rows(std::move(rows), BookLayout::ElephantEye);
}

}  // namespace

SharedBook open_book(const std::filesystem::path& path) {
    constexpr std::string_view kSqliteHeader{"SQLite format 3\0", 16};
    constexpr std::size_t kJournalModeAt = 19;
    return naming_errors("cannot read the book " + path.string(), [&] {
        std::ifstream file{path, std::ios::binary};
        std::string header(kJournalModeAt + 1, '\0');
        if (!file || file.read(header.data(), std::ssize(header)).bad()) {
            // Windows would say that permission for a folder is denied.
            const int cause = errno;
            std::error_code ignored;
            throw InputError{
                std::generic_category().message(is_directory(path, ignored) ? EISDIR : cause)};
        }
        file.clear();
        SharedBook book = header.starts_with(kSqliteHeader)
                              ? read_sqlite_book(path, header[kJournalModeAt] == 2)
                              : read_elephant_eye_book(file.seekg(0));
        // A book whose moves are stored backwards is thus refused at once.
        std::ignore = book->look_up(Position::start());
        return book;
    });
}

std::vector<SharedBook> open_books(std::string_view paths) {
    const std::vector books = mapped(path_list(paths), open_book);
    return books.empty() ? std::vector{built_in_book()} : books;
}

}  // namespace chuhe
