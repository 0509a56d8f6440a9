// Reads SCIP a document at a time. Bytes that are not SCIP, or are cut short, throw `invalid_input`.
#pragma once

#include <functional>
#include <string>

#include "scip/document.h"

namespace descry::scip {

class Reader {
 public:
  // `bytes` must outlive the reader. `name` is for errors.
  Reader(std::string_view bytes, std::string name);

  // As a path on the machine that made the file; empty if it names none.
  const std::string& project_root() const { return project_root_; }
  void for_each_path(const std::function<void(std::string_view)>& visit) const;
  // Leaves out the occurrences that cannot be names: those without a symbol, empty, or of several lines.
  void for_each_document(const std::function<void(Document&)>& visit) const;

 private:
  void for_each_message(const std::function<void(std::string_view)>& visit) const;
  [[noreturn]] void refuse(std::string_view problem) const;

  std::string_view bytes_;
  std::string name_;
  std::string project_root_;
};

}  // namespace descry::scip
