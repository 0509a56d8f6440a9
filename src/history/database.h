// The little of SQLite that the commit index needs. Damage throws `damaged_index`; other failures,
// `unavailable`.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "base/file.h"

struct sqlite3;
struct sqlite3_stmt;

namespace descry::history {

// Must not outlive its database.
class Statement {
 public:
  // Starts afresh with these parameters, which are copied. Strings are bound as text, whatever their bytes.
  template <class... Values>
  Statement& with(const Values&... values) {
    reset();
    [[maybe_unused]] int position = 0;
    (bind(++position, values), ...);
    return *this;
  }

  // Moves to the next row; false if there is none.
  bool next();
  int64_t integer(int column) const;
  // Valid until the next row.
  std::string_view text(int column) const;

 private:
  friend class Database;
  explicit Statement(sqlite3_stmt* statement);
  void reset();
  void bind(int position, int64_t value);
  void bind(int position, std::string_view value);

  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

// For one thread at a time. Closing it rolls back a transaction that is still open.
class Database {
 public:
  enum class Mode { read, write };
  Database(const fs::path& path, Mode mode);

  void execute(const char* statements) const;
  Statement prepare(const char* statement) const;
  // The first column of the first row, or 0.
  int64_t integer(const char* statement) const;

 private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

// With its log and shared memory files.
void remove_database(const fs::path& path);

}  // namespace descry::history
