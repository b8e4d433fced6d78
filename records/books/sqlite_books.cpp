// OBK, PFBook and XQB: a row of SQLite for each move of a position.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "records/books/database.h"
#include "records/books/open.h"
#include "records/books/tally.h"
#include "support/refuse.h"
#include "support/text.h"

namespace chuhe {
namespace {

/// OBK has no column for games without a result, so their number goes into the move's note.
constexpr std::string_view kUnfinishedNote = "Games without a result: ";

bool has_table(const sqlite::Database& database, const std::string& name) {
    return sqlite::Statement{database,
                             "SELECT 1 FROM sqlite_master "
                             "WHERE type = 'table' AND name = ? COLLATE NOCASE"}
        .with(name)
        .next();
}

void require_xqb(const sqlite::Database& database) {
    if (!has_table(database, "book") || !has_table(database, "information")) {
        refuse("it is a database, but lacks the tables of OBK, PFBook and XQB");
    }
    sqlite::Statement fact{database, "SELECT value FROM information NOT INDEXED WHERE name = ?"};
    for (const auto& [name, known] : {std::pair{"version", "1"}, {"type", "xiangqi"}}) {
        if (fact.with(std::string{name}).next() && fact.text(0) != known) {
            refuse("it is an XQB of the {} {}, and only '{}' is read", name,
                   in_quotes(fact.text(0)), known);
        }
    }
}

/// All but the key. A row with impossible numbers gets no move, and so counts as illegal.
BookRow row_of(const sqlite::Statement& select) {
    bool is_sound = std::in_range<std::uint16_t>(select.integer(1));
    const auto count_in = [&](int column) {
        const std::int64_t count = select.integer(column);
        is_sound &= std::in_range<std::uint32_t>(count);
        return static_cast<std::uint32_t>(count);
    };
    GameCounts counts{count_in(3), count_in(4), count_in(5)};
    if (const std::string_view note = select.text(6); note.starts_with(kUnfinishedNote)) {
        counts.unfinished =
            parse_integer<std::uint32_t>(note.substr(kUnfinishedNote.size())).value_or(0);
    }
    return {.move = static_cast<std::uint16_t>(is_sound ? select.integer(1) : 0),
            .score = static_cast<std::int32_t>(
                std::clamp<std::int64_t>(select.integer(2), -INT32_MAX, INT32_MAX)),
            .counts = counts};
}

/// The index of a real book is often broken, and then hides moves, so the table is read through.
SharedBook read_rows(const sqlite::Database& database) {
    const std::string table = has_table(database, "bhobk") ? "bhobk" : "pfBook";
    const bool is_xqb = !has_table(database, table);
    if (is_xqb) {
        require_xqb(database);
    }
    const std::string query = fmt::format(
        "SELECT {0}key, {0}move, {0}score, {0}win, {0}draw, {0}lost, {0}memo "
        "FROM {1} NOT INDEXED WHERE {0}valid = 1",
        is_xqb ? "" : "v", is_xqb ? "book" : table);
    std::vector<BookRow> rows;
    for (sqlite::Statement select{database, query}; select.next();) {
        const auto add = [&rows, row = row_of(select)](auto key) {
            rows.emplace_back(row).key = std::bit_cast<std::uint64_t>(key);
        };
        // OBK stores a key whose top bit is set as the double with the same bits, and PFBook as the
        // negative integer. SQLite turns a double into an integer too, if it is a whole number.
        if (is_xqb) {
            add(std::uint64_t{std::hash<std::string_view>{}(select.text(0))});
        } else if (const std::optional<double> real = select.real(0)) {
            add(*real);
        } else {
            const std::int64_t key = select.integer(0);
            add(key);
            if (key < 0 && static_cast<std::int64_t>(static_cast<double>(key)) == key) {
                add(static_cast<double>(key));
            }
        }
    }
    return book_of_rows(std::move(rows), is_xqb ? BookLayout::Xqb : BookLayout::Obk);
}

}  // namespace

SharedBook read_sqlite_book(const std::filesystem::path& path, bool has_log) {
    constexpr int kPatienceMs = 30'000;
    const auto has_file_beside = [&path](std::string_view suffix) {
        std::error_code ignored;
        return exists(canonical(path, ignored) += suffix, ignored);
    };
    // In write-ahead mode even a reader leaves a log and a file of locks behind. If the latter is
    // missing, no program has the book open, and it is read in a way that makes neither.
    const bool is_idle = has_log && !has_file_beside("-shm");
    const std::string no_locks = fmt::format("vfs={}-none", sqlite3_vfs_find(nullptr)->zName);
    const std::string no_files = has_file_beside("-wal") ? no_locks : "immutable=1";
    const sqlite::Database database{path, SQLITE_OPEN_READONLY, is_idle ? no_files : ""};
    sqlite3_db_config(database.handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    sqlite3_busy_timeout(database.handle(), kPatienceMs);
    database.execute(is_idle ? "PRAGMA locking_mode = EXCLUSIVE" : "BEGIN");
    return read_rows(database);
}

BookSize write_obk(BookTally& tally, std::uint64_t min_games, const std::filesystem::path& path,
                   const std::stop_token& stop_token) {
    const sqlite::Database database{path, SQLITE_OPEN_READWRITE};
    // The caller syncs the file, or throws it away. The rows come in order, so the index can grow
    // with them and needs no sorting.
    database.execute(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;"
        "CREATE TABLE bhobk(id INTEGER PRIMARY KEY, vkey INTEGER, vmove INTEGER, vscore INTEGER, "
        "vwin INTEGER, vdraw INTEGER, vlost INTEGER, vvalid INTEGER, vmemo TEXT, vindex INTEGER);"
        "CREATE INDEX idxkey ON bhobk(vkey)");
    sqlite::Statement insert{database, "INSERT INTO bhobk VALUES(NULL, ?, ?, ?, ?, ?, ?, 1, ?, 0)"};
    BookSize size;
    std::uint64_t last_key = 0;
    tally.for_each(min_games, [&](const BookRow& row) {
        const auto add = [&insert, &row](auto key) {
            const GameCounts& counts = row.counts;
            insert
                .with(key, std::int64_t{row.move}, static_cast<std::int64_t>(counts.half_points()),
                      std::int64_t{counts.wins}, std::int64_t{counts.draws},
                      std::int64_t{counts.losses},
                      counts.unfinished > 0
                          ? fmt::format("{}{}", kUnfinishedNote, counts.unfinished)
                          : "")
                .next();
        };
        const auto real = std::bit_cast<double>(row.key);
        std::signbit(real) && !std::isnan(real) ? add(real)
                                                : add(static_cast<std::int64_t>(row.key));
        size.positions += std::exchange(last_key, row.key) != row.key ? 1U : 0U;
        ++size.moves;
        return !stop_token.stop_requested();
    });
    database.execute("COMMIT");
    return size;
}

}  // namespace chuhe
