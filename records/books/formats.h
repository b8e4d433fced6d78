// The readers behind open_book(). Each throws InputError with the file's name and the cause.
#pragma once

#include <filesystem>
#include <istream>
#include <string>

#include "records/books/open.h"

namespace chuhe {

/// OBK, PFBook or XQB, by the tables that it has.
[[nodiscard]] SharedBook open_sqlite_book(const std::filesystem::path& path);

/// BOOK.DAT has no header, so this is also what refuses a file that is no book.
[[nodiscard]] SharedBook read_elephant_eye_book(std::istream& file, const std::string& name);

}  // namespace chuhe
