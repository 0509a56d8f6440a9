#include "history/database.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include "base/error.h"

namespace descry::history {
namespace {

constexpr int lock_wait_milliseconds = 10'000;

void check(sqlite3* connection, int status) {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) {
    throw Error(ErrorKind::damaged_index,
                "the commit index is damaged; delete the data directory's history folder and index again");
  }
  throw Error(ErrorKind::unavailable,
              fmt::format("cannot use the commit index: {}", sqlite3_errmsg(connection)));
}

}  // namespace

Statement::Statement(sqlite3_stmt* statement) : statement_(statement, sqlite3_finalize) {}

void Statement::reset() { sqlite3_reset(statement_.get()); }

void Statement::bind(int position, int64_t value) { sqlite3_bind_int64(statement_.get(), position, value); }

void Statement::bind(int position, std::string_view value) {
  check(sqlite3_db_handle(statement_.get()),
        sqlite3_bind_text64(statement_.get(), position, value.empty() ? "" : value.data(), value.size(),
                            SQLITE_TRANSIENT, SQLITE_UTF8));
}

bool Statement::next() {
  const int status = sqlite3_step(statement_.get());
  check(sqlite3_db_handle(statement_.get()), status);
  return status == SQLITE_ROW;
}

int64_t Statement::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }

std::string_view Statement::text(int column) const {
  const void* bytes = sqlite3_column_blob(statement_.get(), column);
  return {static_cast<const char*>(bytes),
          static_cast<size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

Database::Database(const fs::path& path, Mode mode) : connection_(nullptr, sqlite3_close_v2) {
  const int flags = mode == Mode::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(path.c_str(), &connection, flags | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(connection);
  check(connection, status);
  sqlite3_busy_timeout(connection, lock_wait_milliseconds);
  // A reader in a read-only directory cannot make the log's files, so they are kept.
  int keep = 1;
  sqlite3_file_control(connection, "main", SQLITE_FCNTL_PERSIST_WAL, &keep);
}

void Database::execute(const char* statements) const {
  check(connection_.get(), sqlite3_exec(connection_.get(), statements, nullptr, nullptr, nullptr));
}

Statement Database::prepare(const char* statement) const {
  sqlite3_stmt* prepared = nullptr;
  check(connection_.get(), sqlite3_prepare_v2(connection_.get(), statement, -1, &prepared, nullptr));
  return Statement(prepared);
}

int64_t Database::integer(const char* statement) const {
  Statement query = prepare(statement);
  return query.next() ? query.integer(0) : 0;
}

void remove_database(const fs::path& path) {
  std::error_code ignored;
  for (const char* suffix : {"", "-wal", "-shm"}) fs::remove(path.string() + suffix, ignored);
}

}  // namespace descry::history
