// The little of SQLite that books need. Every failure throws InputError with the cause.
#pragma once

#include <fmt/format.h>
#include <sqlite3.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "support/error.h"

namespace chuhe::sqlite {

class Database {
public:
    /// `parameters` are those of a URI, such as "immutable=1".
    Database(const std::filesystem::path& path, int flags, std::string_view parameters = "") {
        const std::u8string name = std::filesystem::absolute(path).generic_u8string();
        // On Windows the name starts with a drive, which must not pass for a host.
        std::string uri = name.starts_with('/') ? "file://" : "file:///";
        for (const char8_t byte : name) {
            uri += byte == '/' ? "/" : fmt::format("%{:02x}", unsigned{byte});
        }
        sqlite3* opened = nullptr;
        const int status = sqlite3_open_v2(uri.append("?").append(parameters).c_str(), &opened,
                                           flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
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
            throw InputError{sqlite3_errmsg(handle())};
        }
    }
    [[nodiscard]] sqlite3* handle() const { return handle_.get(); }

private:
    std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle_{nullptr, sqlite3_close};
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
    /// Nothing for a value of another type.
    [[nodiscard]] std::optional<double> real(int column) const {
        return sqlite3_column_type(handle_.get(), column) == SQLITE_FLOAT
                   ? std::optional{sqlite3_column_double(handle_.get(), column)}
                   : std::nullopt;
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

    const Database* database_;
    std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> handle_{nullptr, sqlite3_finalize};
};

}  // namespace chuhe::sqlite
