#include "marked_tree.h"

#include <span>

#include <gtest/gtest.h>

namespace descry::navigation {

MarkedTree::MarkedTree(const File* first, const File* last, config::Config config,
                       const service::Identity& identity) {
  for (const auto& [path, marked] : std::span(first, last)) tree_.write(path, take_marks(path, marked));
  config.source_root = tree_.root();
  tree_.config() = std::move(config);
  tree_.update();
  service_.emplace(tree_.data(), tree_.config());
  session_.emplace(service_->open(identity, cancellation_));
}

std::string MarkedTree::take_marks(const std::string& path, std::string_view marked) {
  std::string text;
  Position here{path, "", 1, 1};
  for (size_t at = 0; at < marked.size(); ++at) {
    if (marked[at] != '`') {
      text += marked[at];
      here.column = marked[at] == '\n' ? 1 : here.column + 1;
      here.line += marked[at] == '\n' ? 1 : 0;
    } else if (const char mark = marked[++at]; marked[++at] == ':') {
      definitions_.emplace(mark, here);
    } else {
      uses_.emplace(mark, here);
    }
  }
  return text;
}

void MarkedTree::expect_uses_resolve() const {
  ASSERT_FALSE(uses_.empty());
  for (const auto& [mark, use] : uses_) {
    const Resolution found = resolve(session(), use);
    EXPECT_EQ(found.candidates.empty() ? "nothing" : spell(found.candidates.front().position),
              spell(definition(mark)))
        << found.name << " at " << spell(use);
  }
}

std::string spell(const Position& position) {
  return position.path + ":" + std::to_string(position.line) + ":" + std::to_string(position.column);
}

}  // namespace descry::navigation
