// Help with typing: completions, corrections, and jumps to a file or symbol by a few of its letters.
// Everything is read from the live index, and only from what `selection` leaves of the session's view.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "service/session.h"
#include "syntax/parser.h"

namespace descry::suggest {

struct Completion {
  std::string text;                   // To show.
  std::string insertion;              // To put in place of Completions::replaced; escaped as needed.
  uint64_t score = 0;                 // The number of files in view that have it.
  std::vector<std::string> projects;  // Of those files.
};

struct Completions {
  syntax::Field field = syntax::Field::full;
  Range replaced;                 // Bytes of the box's text.
  std::vector<Completion> items;  // Best first.
};

// Completes the term at `caret`, a byte offset in the text of `box`.
Completions complete(const service::Session& session, const service::Selection& selection,
                     const syntax::Input& input, syntax::Box box, size_t caret, size_t limit = 10);

struct Correction {
  std::string typed;
  std::string word;
  syntax::Box box = syntax::Box::line;
  syntax::Input input;  // The whole input, with `word` in place of `typed`.
};

// "Did you mean": for each word of the input that no file has, the nearest that some do. Best first.
std::vector<Correction> corrections(const service::Session& session, const service::Selection& selection,
                                    const syntax::Input& input, size_t limit = 5);

struct FileMatch {
  store::DocumentId document = 0;
  std::string path;
  std::vector<Range> matches;  // In `path`.
};

// The files whose paths have the typed characters in order. Best first.
std::vector<FileMatch> find_files(const service::Session& session, const service::Selection& selection,
                                  std::string_view typed, size_t limit = 20);

struct SymbolMatch {
  std::string name;
  std::vector<Range> matches;  // In `name`.
  lang::Kind kind = lang::Kind::function;
  std::string container;
  store::DocumentId document = 0;
  std::string path;
  uint32_t line = 0;
};

// Likewise the definitions, other than locals, whose names start with the first character or hold them all in
// one piece. "Value::getT" also narrows the container.
std::vector<SymbolMatch> find_symbols(const service::Session& session, const service::Selection& selection,
                                      std::string_view typed, size_t limit = 20);

}  // namespace descry::suggest
