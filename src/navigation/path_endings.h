// Finds the files whose paths end with some whole names, such as "IR/Value.h".
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "store/view.h"

namespace descry::navigation {

class PathEndings {
 public:
  explicit PathEndings(const store::View& view) : view_(view) {}

  // In order. The answer lives as long as this object.
  const std::vector<store::DocumentId>& find(const std::string& ending);

 private:
  void find_by_trigrams(std::string_view ending, std::vector<store::DocumentId>& found) const;
  void find_by_name(std::string_view ending, std::vector<store::DocumentId>& found);
  bool ends_with(store::DocumentId id, std::string_view ending) const;

  const store::View& view_;
  std::unordered_map<std::string, std::vector<store::DocumentId>> known_;
  // A hash table of file names, as chains. It is made once enough has been asked to repay that.
  std::vector<store::DocumentId> first_by_name_;
  std::vector<store::DocumentId> next_;
};

}  // namespace descry::navigation
