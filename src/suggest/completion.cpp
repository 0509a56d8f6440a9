#include <unordered_map>

#include "base/literal_finder.h"
#include "base/unicode.h"
#include "history/history.h"
#include "query/needs.h"
#include "suggest/caret.h"
#include "suggest/suggest.h"
#include "suggest/vocabulary.h"
#include "syntax/patterns.h"
#include "syntax/pieces.h"
#include "syntax/printer.h"
#include "syntax/token.h"

namespace descry::suggest {
namespace {

using syntax::Field;
using Tallies = std::unordered_map<std::string_view, FileTally>;

// Whether a term's neighbours may be alternatives to it, or mean something else without it.
bool has_structure(std::string_view text) {
  const std::vector<Range> pieces = syntax::text_pieces(text);
  return text.find_first_of("(\"") != std::string_view::npos || text.find("||") != std::string_view::npos ||
         text.find("&&") != std::string_view::npos ||
         std::any_of(pieces.begin(), pieces.end(),
                     [&](Range piece) { return syntax::operator_named(piece.of(text)).has_value(); });
}

// Narrows the scope to the files that satisfy the rest of the input, where that can be told.
void narrow_by_rest(const service::Session& session, const service::Selection& selection, syntax::Input rest,
                    syntax::Box box, Range term, Scope& scope) {
  std::string& text = rest.text_of(box);
  text.erase(term.begin, term.size());
  if (has_structure(text)) text.clear();
  if (rest.is_blank()) return;
  try {
    const syntax::Query query = syntax::parse(rest).query;
    if (query == syntax::any_of({})) return;
    scope.keep_only(session.search(query, selection).rank(query::Order::path, 0, 0).documents);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::invalid_input) throw;
  }
}

Completion completion_of(const Scope& scope, std::string_view text, const FileTally& tally) {
  return {.text = std::string(text), .score = tally.files(), .projects = tally.projects(scope.catalog())};
}

std::vector<Completion> complete_word(const Scope& scope, const TermAtCaret& term, size_t limit) {
  const bool case_matters = has_capital(term.typed);
  const WordSearch search{
      .usage = usage_in(term.prefix->field),
      .prefix = fold_case(term.typed),
      .merit = [&](std::string_view word) { return case_matters && word.starts_with(term.typed) ? 1 : 0; }};
  std::vector<std::pair<Word, FileTally>> counted;
  for (Word& word : best_words(scope, search, limit)) {
    FileTally tally = files_with(scope, word.text, search.usage);
    word.files = tally.files();
    counted.emplace_back(std::move(word), std::move(tally));
  }
  std::sort(counted.begin(), counted.end(),
            [](const auto& left, const auto& right) { return left.first < right.first; });
  std::vector<Completion> items;
  items.reserve(counted.size());
  for (const auto& [word, tally] : counted) items.push_back(completion_of(scope, word.text, tally));
  return items;
}

// From a part of a path that starts with `typed` to the end of the part where that ends.
Tallies tally_paths(const Scope& scope, std::string_view typed) {
  const store::Catalog& catalog = scope.catalog();
  const LiteralFinder finder(typed, AsciiCase::ignored);
  Tallies tallies;
  const query::Needs needs = query::Needs::fragment(std::string(typed));
  query::items_meeting(needs, catalog.path_trigrams()).for_each([&](uint32_t group) {
    const store::DocumentId end = std::min(catalog.size(), (group + 1) * store::paths_per_group);
    for (store::DocumentId id = group * store::paths_per_group; id < end; ++id) {
      if (!scope.contains(id)) continue;
      const std::string_view path = catalog.path(id);
      size_t start = typed.empty() ? 0 : finder.find(path);
      while (start != std::string_view::npos && start > 0 && path[start - 1] != '/')
        start = finder.find(path, start + 1);
      if (start == std::string_view::npos) continue;
      tallies[path.substr(start, path.find('/', start + typed.size()) - start)].add(catalog, id);
    }
  });
  return tallies;
}

Tallies tally_names(const Scope& scope, Field field) {
  const store::Catalog& catalog = scope.catalog();
  Tallies tallies;
  for (store::DocumentId id = 0; id < catalog.size(); ++id) {
    if (!scope.contains(id)) continue;
    if (field != Field::revision) {
      tallies[field == Field::type ? catalog.language(id) : catalog.project(id).name].add(catalog, id);
      continue;
    }
    for (const uint32_t revision : catalog.revision_set(id).revisions) {
      tallies[catalog.project(id).revisions[revision].name].add(catalog, id);
    }
  }
  return tallies;
}

Tallies fixed_names(const syntax::Prefix& prefix) {
  if (prefix.syntax == syntax::ValueSyntax::letter_case) return {{"yes", {}}, {"no", {}}};
  if (prefix.field == Field::is) return {{"code", {}}, {"comment", {}}, {"string", {}}};
  Tallies kinds;
  for (size_t kind = 0; kind < lang::kind_count; ++kind) kinds[lang::name_of(static_cast<lang::Kind>(kind))];
  return kinds;
}

std::vector<Completion> best_names(const Scope& scope, const Tallies& tallies, std::string_view typed,
                                   size_t limit) {
  const std::string folded = fold_case(typed);
  std::vector<std::pair<int64_t, std::string_view>> order;
  for (const auto& [name, tally] : tallies) {
    if (!name.empty() && fold_case(name).starts_with(folded))
      order.emplace_back(-static_cast<int64_t>(tally.files()), name);
  }
  keep_best(order, limit);
  std::vector<Completion> items;
  items.reserve(order.size());
  for (const auto& [rank, name] : order) items.push_back(completion_of(scope, name, tallies.at(name)));
  return items;
}

std::vector<Completion> complete_commit_word(const service::Session& session,
                                             const service::Selection& selection, const Scope& scope,
                                             std::string_view typed, size_t limit) {
  const std::vector<std::string> words = history::commonest_words(session, scope.view(), typed, limit);
  Tallies tallies;
  for (const std::string& word : words) {
    const syntax::Query query{syntax::Query::Operator::term, {Field::hist, syntax::Form::words, word, true}};
    session.search(query, selection).rank(query::Order::path, 0, 0).documents.for_each([&](uint32_t id) {
      if (scope.contains(id)) tallies[word].add(scope.catalog(), id);
    });
  }
  return best_names(scope, tallies, typed, limit);
}

std::string insertion_for(const TermAtCaret& term, std::string_view text) {
  if (syntax::is_word(text)) return std::string(text);
  const bool is_regex = term.prefix->syntax == syntax::ValueSyntax::regex;
  std::string value = is_regex ? syntax::escape_regex(text) : std::string(text);
  const bool is_plain = std::all_of(text.begin(), text.end(), [](char byte) {
    return is_ascii_word(byte) || !is_ascii(byte) || byte == '.' || byte == '/' || byte == '-';
  });
  if (is_plain && !text.starts_with('-')) return value;
  const std::string quoted = is_regex ? '"' + value + '"' : syntax::quote(value);
  return term.is_quoted ? quoted.substr(1, quoted.size() - 2) : quoted;
}

}  // namespace

Completions complete(const service::Session& session, const service::Selection& selection,
                     const syntax::Input& input, syntax::Box box, size_t caret, size_t limit) {
  if (input.text_of(box).size() > syntax::max_query_size) return {};
  const TermAtCaret term = term_at(input.text_of(box), box, caret);
  const Field field = term.prefix->field;
  Completions completions{.field = field, .replaced = term.replaced};
  Scope scope(session, selection);
  if (field == Field::kind || field == Field::is || term.prefix->syntax == syntax::ValueSyntax::letter_case) {
    completions.items = best_names(scope, fixed_names(*term.prefix), term.typed, limit);
  } else if (field == Field::revision) {
    scope = Scope(session.view({.projects = selection.projects, .groups = selection.groups}));
    completions.items = best_names(scope, tally_names(scope, field), term.typed, limit);
  } else if (field == Field::type || field == Field::project) {
    completions.items = best_names(scope, tally_names(scope, field), term.typed, limit);
  } else if (field == Field::path) {
    narrow_by_rest(session, selection, input, box, term.whole, scope);
    completions.items = best_names(scope, tally_paths(scope, term.typed), term.typed, limit);
  } else if (!term.typed.empty()) {
    narrow_by_rest(session, selection, input, box, term.whole, scope);
    completions.items = field == Field::hist
                            ? complete_commit_word(session, selection, scope, term.typed, limit)
                            : complete_word(scope, term, limit);
  }
  for (Completion& item : completions.items) item.insertion = insertion_for(term, item.text);
  return completions;
}

}  // namespace descry::suggest
