// Where opening books come from: players' files, and the one that is built in.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "engine/book.h"

namespace chuhe {

/// Reads a whole OBK, PFBook, XQB or BOOK.DAT, told apart by content. Throws InputError with the
/// path and the cause.
[[nodiscard]] SharedBook open_book(const std::filesystem::path& path);

/// The first three of those. `has_log` says that the file is in SQLite's write-ahead mode.
[[nodiscard]] SharedBook read_sqlite_book(const std::filesystem::path& path, bool has_log);

/// The usual moves of master games.
[[nodiscard]] SharedBook built_in_book();

/// The BookOpener that programs hand to their engines.
[[nodiscard]] std::vector<SharedBook> open_books(std::string_view paths);

}  // namespace chuhe
