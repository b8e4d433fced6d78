// The little of SQLite that books need. Every failure throws InputError with the cause.
#pragma once

#include <sqlite3.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "support/error.h"

namespace chuhe::sqlite {

/// One thread at a time may use it and its statements.
class Database {
public:
    /// `failure` begins the message of every error.
    Database(const std::filesystem::path& path, int flags, std::string failure)
        : failure_{std::move(failure)} {
        // SQLite gives a meaning of its own to names such as "file:x" and ":memory:".
        const std::u8string name = std::filesystem::absolute(path).u8string();
        sqlite3* opened = nullptr;
        const int status = sqlite3_open_v2(reinterpret_cast<const char*>(name.c_str()), &opened,
                                           flags | SQLITE_OPEN_NOMUTEX, nullptr);
        handle_.reset(opened);
        check(status);
        // A view in a stranger's file could run for ever.
        check(sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr));
    }

    void execute(const char* sql) const {
        check(sqlite3_exec(handle(), sql, nullptr, nullptr, nullptr));
    }

    void check(int status) const {
        if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE) {
            fail(sqlite3_errmsg(handle()));
        }
    }
    [[noreturn]] void fail(std::string_view cause) const {
        throw InputError{failure_ + std::string{cause}};
    }
    [[nodiscard]] sqlite3* handle() const { return handle_.get(); }

private:
    std::string failure_;
    std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle_{nullptr, sqlite3_close};
};

/// A parameter that is bytes, not text.
struct Blob {
    std::string_view bytes;
};

class Statement {
public:
    /// The database must outlive this.
    Statement(const Database& database, const std::string& sql) : database_{&database} {
        sqlite3_stmt* prepared = nullptr;
        database.check(sqlite3_prepare_v2(database.handle(), sql.c_str(), -1, &prepared, nullptr));
        handle_.reset(prepared);
    }

    /// Starts afresh, with these values for its parameters.
    template <class... Values>
    Statement& with(const Values&... values) {
        sqlite3_reset(handle_.get());
        int index = 0;
        (database_->check(bind(++index, values)), ...);
        return *this;
    }

    /// Runs on to the next row, and says whether there is one.
    bool next() {
        const int status = sqlite3_step(handle_.get());
        database_->check(status);
        return status == SQLITE_ROW;
    }

    [[nodiscard]] std::int64_t integer(int column) const {
        return sqlite3_column_int64(handle_.get(), column);
    }
    /// Good until the next row.
    [[nodiscard]] std::string_view text(int column) const {
        const auto* const bytes = sqlite3_column_blob(handle_.get(), column);
        return {static_cast<const char*>(bytes),
                static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
    }

private:
    int bind(int index, std::int64_t value) {
        return sqlite3_bind_int64(handle_.get(), index, value);
    }
    int bind(int index, double value) { return sqlite3_bind_double(handle_.get(), index, value); }
    int bind(int index, const std::string& text) {
        return sqlite3_bind_text(handle_.get(), index, text.c_str(), -1, SQLITE_TRANSIENT);
    }
    int bind(int index, Blob blob) {
        const char* const bytes = blob.bytes.data();
        return sqlite3_bind_blob64(handle_.get(), index, bytes, blob.bytes.size(),
                                   SQLITE_TRANSIENT);
    }

    const Database* database_;
    std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> handle_{nullptr, sqlite3_finalize};
};

}  // namespace chuhe::sqlite
