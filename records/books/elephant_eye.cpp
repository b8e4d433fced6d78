// ElephantEye's BOOK.DAT: entries of 8 bytes, in the order of their keys, and nothing else.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "records/books/formats.h"
#include "records/books/keys.h"
#include "support/error.h"

namespace chuhe {
namespace {

/// As in the file, which is little-endian like every processor that Chuhe runs on.
struct ElephantEyeEntry {
    std::uint32_t key = 0;
    std::uint16_t move = 0;
    std::uint16_t weight = 0;
};

class ElephantEyeBook final : public Book {
public:
    explicit ElephantEyeBook(std::vector<ElephantEyeEntry> entries)
        : entries_{std::move(entries)} {}

private:
    [[nodiscard]] std::vector<BookMove> stored_for(const Setup& setup) const override {
        std::vector<BookMove> moves;
        const auto [first, last] =
            std::ranges::equal_range(entries_, elephant_eye_key(setup), {}, &ElephantEyeEntry::key);
        std::transform(first, last, std::back_inserter(moves), [](const ElephantEyeEntry& entry) {
            return BookMove{.move = move_from_elephant_eye(entry.move), .score = entry.weight};
        });
        return moves;
    }

    std::vector<ElephantEyeEntry> entries_;
};

}  // namespace

SharedBook read_elephant_eye_book(std::istream& file, const std::string& name) {
    std::vector<ElephantEyeEntry> entries;
    const auto refuse = [&](std::string_view fault) {
        // Random bytes pass for so many entries less than once in a million files.
        constexpr std::size_t kConvincingEntries = 5;
        throw InputError{
            entries.size() >= kConvincingEntries
                ? fmt::format("{} is a damaged BOOK.DAT: entry {} {}", name, entries.size() + 1,
                              fault)
                : fmt::format("{} is encrypted, or no book: it has neither the SQLite header of "
                              "OBK, PFBook and XQB, nor the entries of BOOK.DAT",
                              name)};
    };
    for (ElephantEyeEntry entry; file.read(reinterpret_cast<char*>(&entry), sizeof entry);) {
        if (!move_from_elephant_eye(entry.move)) {
            refuse("holds no move");
        }
        if (!entries.empty() && entry.key < entries.back().key) {
            refuse("is out of order");
        }
        entries.push_back(entry);
    }
    if (file.gcount() != 0 || file.bad()) {
        refuse("is cut short");
    }
    if (entries.empty()) {
        throw InputError{name + " is empty"};
    }
    return std::make_shared<ElephantEyeBook>(std::move(entries));
}

}  // namespace chuhe
