// What a query means, worked out the slow and obvious way: no index, no blocks, no shortcuts.
#pragma once

#include <string>
#include <vector>

#include "fixture/indexed_tree.h"
#include "lang/lexer.h"

namespace descry::test {

struct NaiveFile {
  NaiveFile(std::string file_path, std::string file_text, const lang::Language& file_language,
            std::vector<lang::Definition> found);

  std::string path;
  std::string text;
  const lang::Language* language;
  std::vector<lang::Definition> definitions;
  std::vector<lang::Token> regions;
  std::vector<Range> tokens;  // Words, and punctuation other than separators.
  std::vector<std::string> folded_tokens;
  std::vector<uint32_t> line_starts;
};

Hits evaluate_naively(const syntax::Query& query, const std::vector<NaiveFile>& files);

}  // namespace descry::test
