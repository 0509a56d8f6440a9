#include "base/unicode.h"
#include "suggest/suggest.h"
#include "suggest/vocabulary.h"
#include "syntax/families.h"
#include "syntax/pieces.h"

namespace descry::suggest {
namespace {

using syntax::Query;
using syntax::Term;

// Each costs a search and a pass over part of the dictionary.
constexpr size_t most_words_checked = 8;

void collect_words(const Query& query, std::vector<Term>& words) {
  if (query.op == Query::Operator::negation) return;
  for (const Query& child : query.children) collect_words(child, words);
  const Term& term = query.term;
  const bool is_spelled = term.form == syntax::Form::words || term.form == syntax::Form::text;
  if (query.op == Query::Operator::term && syntax::matches_text(term.field) && is_spelled &&
      syntax::is_word(term.value) && words.size() < most_words_checked) {
    words.push_back(term);
  }
}

bool occurs(const service::Session& session, const service::Selection& selection, const Term& term) {
  bool found = false;
  session.search(syntax::leaf(term), selection).for_each_file({.max_lines = 0}, [&](query::FileHit&) {
    found = true;
    return false;
  });
  return found;
}

// A slip in the first letter is found through the rest of the word.
std::vector<Word> words_near(const Scope& scope, const Term& term, size_t limit) {
  const std::string folded = fold_case(term.value);
  const size_t most_edits = folded.size() <= 4 ? 1 : 2;
  const auto merit = [&](std::string_view word) -> std::optional<int> {
    if (word.size() > folded.size() + most_edits || word.size() + most_edits < folded.size())
      return std::nullopt;
    const size_t edits = edit_distance(folded, fold_case(word), most_edits);
    if (edits > most_edits || word == term.value) return std::nullopt;
    return -static_cast<int>(edits);
  };
  return best_words(scope,
                    {.usage = usage_in(term.field),
                     .prefix = folded.substr(0, character_at(folded, 0).size),
                     .fragment = folded.substr(std::min<size_t>(2, folded.size())),
                     .merit = merit},
                    limit);
}

std::optional<Correction> replace_word(const syntax::Input& input, const std::string& typed,
                                       const std::string& word) {
  for (const syntax::Box box : syntax::boxes) {
    const std::string& text = input.text_of(box);
    for (size_t at = text.find(typed); at != std::string::npos; at = text.find(typed, at + 1)) {
      if (!is_word_boundary(text, at) || !is_word_boundary(text, at + typed.size())) continue;
      Correction correction{typed, word, box, input};
      correction.input.text_of(box).replace(at, typed.size(), word);
      return correction;
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Correction> corrections(const service::Session& session, const service::Selection& selection,
                                    const syntax::Input& input, size_t limit) {
  std::vector<Term> terms;
  collect_words(syntax::parse(input).query, terms);
  const Scope scope(session, selection);
  std::vector<std::pair<Word, std::string>> candidates;
  for (const Term& term : terms) {
    if (occurs(session, selection, term)) continue;
    for (Word& word : words_near(scope, term, limit)) candidates.emplace_back(std::move(word), term.value);
  }
  keep_best(candidates, limit);
  std::vector<Correction> found;
  for (const auto& [word, typed] : candidates) {
    if (auto correction = replace_word(input, typed, word.text)) found.push_back(std::move(*correction));
  }
  return found;
}

}  // namespace descry::suggest
