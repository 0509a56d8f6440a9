// What a query means, apart from how it was typed and how it is run. Every interface builds this tree.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace descry::syntax {

enum class Field : uint8_t {
  // These match places in a file's text.
  full,  // Anywhere.
  defs,  // Names being defined. A `words` value may be qualified: "Value::getType".
  refs,  // In code: not in comments or strings, and not keywords.
  // These match files.
  path,      // By OpenGrok's path tokens; `text` and `regex` forms apply to the whole path.
  hist,      // By the messages and authors of its commits.
  type,      // By language name or alias.
  project,   // By name; `wildcard` and `regex` forms too.
  revision,  // By branch or tag name; `wildcard` form too.
  // These keep, or when negated drop, the matches of the terms that they are AND-ed with.
  kind,  // A lang::Kind's name: what the match defines.
  in,    // The function or class that encloses it.
  is,    // "comment", "string" or "code".
};

enum class Form : uint8_t {
  words,       // Whole words and punctuation in this order, across any spacing, line ends and quotes.
  code,        // These characters with any spacing between tokens; the ends may lie inside words.
  text,        // Exactly these characters, also inside words.
  regex,       // RE2 over lines; over several if it has \n.
  wildcard,    // One whole word, with * and ?; a backslash escapes.
  word_regex,  // One whole word, in RE2's syntax.
  fuzzy,       // One whole word within `distance` edits.
  word_range,  // One whole word between `value` and `upper`; an empty bound is open.
};

struct Term {
  Field field = Field::full;
  Form form = Form::words;
  std::string value;
  bool ignore_case = false;
  uint32_t distance = 0;  // Edits for `fuzzy`; for `words`, the position moves allowed (proximity).
  std::string upper;
  bool includes_lower = true;
  bool includes_upper = true;
  bool whole_word = false;  // For `text` and `regex`, as grep's -w: no word character touches the match.
  float boost = 1;
  bool operator==(const Term&) const = default;
};

struct Query {
  enum class Operator : uint8_t {
    term,
    all_of,    // With no children: every file.
    any_of,    // With no children: no file.
    negation,  // One child.
    optional,  // One child, which every file satisfies; where it matches, it ranks and is shown.
  };

  Operator op = Operator::all_of;
  Term term;
  std::vector<Query> children;
  bool operator==(const Query&) const = default;
};

Query leaf(Term term);
// A single child is returned as it is.
Query all_of(std::vector<Query> children);
Query any_of(std::vector<Query> children);
Query negation(Query child);
Query optional(Query child);

}  // namespace descry::syntax
