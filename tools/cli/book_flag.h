#pragma once

#include <filesystem>
#include <optional>

#include "records/books/open.h"
#include "tools/cli/arguments.h"

namespace chuhe::cli {

struct BookFlag {
    std::optional<std::filesystem::path> path;

    void declare(Command& command, const std::string& name = "--book") {
        command.text(name, "FILE", path,
                     "An OBK, PFBook, XQB or BOOK.DAT (default: the built-in book)");
    }
    /// Throws InputError as open_book() does.
    [[nodiscard]] SharedBook open() const { return path ? open_book(*path) : built_in_book(); }
};

}  // namespace chuhe::cli
