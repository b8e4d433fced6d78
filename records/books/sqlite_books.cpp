// OBK, PFBook and XQB: a row of SQLite for each move of a position.
#include <fmt/format.h>

#include "records/books/formats.h"
#include "records/books/tally.h"
#include "support/error.h"

#ifdef CHUHE_WITHOUT_SQLITE

namespace chuhe {

SharedBook open_sqlite_book(const std::filesystem::path& path) {
    throw InputError{fmt::format("cannot read {}: {}", path.string(), CHUHE_WITHOUT_SQLITE)};
}

BookSize write_obk(BookTally& /*tally*/, std::uint64_t /*min_games*/,
                   const std::filesystem::path& /*path*/, const std::stop_token& /*stop_token*/) {
    throw InputError{CHUHE_WITHOUT_SQLITE};
}

}  // namespace chuhe

#else

#include <bit>
#include <cmath>
#include <mutex>
#include <utility>

#include "records/books/database.h"
#include "records/books/keys.h"
#include "support/text.h"

namespace chuhe {
namespace {

/// OBK has no column for games without a result, so their number goes into the move's note.
constexpr std::string_view kUnfinishedNote = "Games without a result: ";

/// OBK stores a key whose top bit is set as the double with the same bits, if that is a number.
/// PFBook, and some writers of OBK, store the negative integer.
std::optional<double> key_as_double(std::uint64_t key) {
    const auto number = std::bit_cast<double>(key);
    return std::signbit(number) && !std::isnan(number) ? std::optional{number} : std::nullopt;
}

class SqliteBook final : public Book {
public:
    explicit SqliteBook(const std::filesystem::path& path)
        : database_{path, SQLITE_OPEN_READONLY,
                    fmt::format("cannot read the book {}: ", path.string())},
          is_xqb_{!has_table("bhobk") && !has_table("pfBook")},
          select_{database_, is_xqb_ ? xqb_query() : obk_query()} {
        // Most damage is then found at once, without reading a large file through.
        std::ignore = look_up(Position::start());
    }

private:
    enum Column : std::uint8_t {
        MoveColumn,
        ScoreColumn,
        WinsColumn,
        DrawsColumn,
        LossesColumn,
        NoteColumn
    };

    [[nodiscard]] bool has_table(const std::string& name) const {
        return sqlite::Statement{database_,
                                 "SELECT 1 FROM sqlite_master "
                                 "WHERE type = 'table' AND name = ? COLLATE NOCASE"}
            .with(name)
            .next();
    }

    [[nodiscard]] std::string obk_query() const {
        return fmt::format(
            "SELECT vmove, vscore, vwin, vdraw, vlost, vmemo FROM {} WHERE vkey = ? AND vvalid = 1",
            has_table("bhobk") ? "bhobk" : "pfBook");
    }

    [[nodiscard]] std::string xqb_query() const {
        if (!has_table("book") || !has_table("information")) {
            database_.fail("it is a database, but lacks the tables of OBK, PFBook and XQB");
        }
        sqlite::Statement fact{database_, "SELECT value FROM information WHERE name = ?"};
        for (const auto& [name, known] : {std::pair{"version", "1"}, {"type", "xiangqi"}}) {
            if (fact.with(std::string{name}).next() && fact.text(0) != known) {
                database_.fail(fmt::format("it is an XQB of the {} {}, and only '{}' is read", name,
                                           in_quotes(fact.text(0)), known));
            }
        }
        return "SELECT move, score, win, draw, lost, memo FROM book WHERE key = ? AND valid = 1";
    }

    [[nodiscard]] std::uint32_t count_in(Column column) const {
        const std::int64_t count = select_.integer(column);
        if (!std::in_range<std::uint32_t>(count)) {
            database_.fail(fmt::format("it is damaged, for it counts {} games", count));
        }
        return static_cast<std::uint32_t>(count);
    }

    [[nodiscard]] std::uint32_t unfinished() const {
        const std::string_view note = select_.text(NoteColumn);
        return note.starts_with(kUnfinishedNote)
                   ? parse_integer<std::uint32_t>(note.substr(kUnfinishedNote.size())).value_or(0)
                   : 0;
    }

    [[nodiscard]] std::vector<BookMove> stored_for(const Setup& setup) const override {
        const std::scoped_lock lock{mutex_};
        std::vector<BookMove> moves;
        const auto collect = [&](const auto& key) {
            for (select_.with(key); select_.next();) {
                const std::int64_t code = select_.integer(MoveColumn);
                moves.push_back(
                    {is_xqb_ ? move_from_xqb(code, setup.side_to_move) : move_from_obk(code),
                     {count_in(WinsColumn), count_in(DrawsColumn), count_in(LossesColumn),
                      unfinished()},
                     select_.integer(ScoreColumn)});
            }
        };
        if (!is_xqb_) {
            const std::uint64_t key = obk_key(setup);
            collect(static_cast<std::int64_t>(key));
            if (const std::optional<double> number = key_as_double(key)) {
                collect(*number);
            }
        } else if (const std::optional<std::string> key = xqb_key(setup)) {
            collect(sqlite::Blob{*key});
        }
        return moves;
    }

    sqlite::Database database_;
    bool is_xqb_;
    mutable std::mutex mutex_;
    mutable sqlite::Statement select_;
};

}  // namespace

SharedBook open_sqlite_book(const std::filesystem::path& path) {
    return std::make_shared<SqliteBook>(path);
}

BookSize write_obk(BookTally& tally, std::uint64_t min_games, const std::filesystem::path& path,
                   const std::stop_token& stop_token) {
    const sqlite::Database database{path, SQLITE_OPEN_READWRITE, ""};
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
        const std::optional<double> number = key_as_double(row.key);
        number ? add(*number) : add(static_cast<std::int64_t>(row.key));
        size.positions += std::exchange(last_key, row.key) != row.key ? 1U : 0U;
        ++size.moves;
        return !stop_token.stop_requested();
    });
    database.execute("COMMIT");
    return size;
}

}  // namespace chuhe

#endif
