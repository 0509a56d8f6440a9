#include "query/file_term.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"
#include "base/unicode.h"
#include "query/word_pattern.h"
#include "syntax/families.h"
#include "syntax/pieces.h"

namespace descry::query {
namespace {

using store::DocumentId;
using syntax::Form;
using syntax::take_path_token;

struct PathTest {
  std::function<bool(std::string_view)> matches;
  Needs needs;  // Of any path that matches.
};

template <class Test>
void keep_if(Bitset& documents, const Test& test) {
  // Whole words of the set, so that threads do not share any.
  constexpr size_t stretch = 8192;
  const size_t size = documents.size();
  const size_t parts = documents.count() < stretch / 4 ? 1 : (size + stretch - 1) / stretch;
  parallel_for(parts, [&](size_t part) {
    const size_t end = part + 1 == parts ? size : (part + 1) * stretch;
    for (size_t id = part * stretch; (id = documents.next(id, end)) < end; ++id) {
      if (!test(static_cast<DocumentId>(id))) documents.reset(id);
    }
  });
}

PathTest token_phrase(const syntax::Term& term) {
  std::vector<WordPattern> tokens;
  std::string fragments;
  size_t position = 0;
  for (std::string_view token; !(token = take_path_token(term.value, position)).empty();) {
    tokens.emplace_back(WordPattern::Shape::equal, token, term.ignore_case);
    fragments.append(token) += any_spacing;
  }
  const auto test = [tokens = std::move(tokens)](std::string_view path) {
    for (size_t start = 0; start < path.size(); take_path_token(path, start)) {
      size_t next = start;
      const auto is_next = [&](const WordPattern& token) {
        return token.matches(take_path_token(path, next));
      };
      if (std::all_of(tokens.begin(), tokens.end(), is_next)) return true;
    }
    return false;
  };
  return {test, Needs::fragment(fragments)};
}

PathTest path_test(const syntax::Term& term) {
  if (term.form == Form::words) return token_phrase(term);
  const WordPattern pattern = WordPattern::of(term);
  if (!syntax::is_word_pattern(term.form))
    return {[pattern](std::string_view path) { return pattern.matches(path); }, pattern.needs()};

  const bool is_glob = term.form == Form::wildcard;
  const bool spans_directories = is_glob && term.value.find('/') != std::string::npos;
  const auto test = [=](std::string_view path) {
    for (size_t start = 0, slash = 0; is_glob && slash != std::string_view::npos; start = slash + 1) {
      slash = path.find('/', start);
      if (pattern.matches(path.substr(start, spans_directories ? path.size() : slash - start))) return true;
    }
    for (size_t position = 0; position < path.size();) {
      if (pattern.matches(take_path_token(path, position))) return true;
    }
    return false;
  };
  return {test, pattern.needs()};
}

FileTerm path_term(const syntax::Term& term, const store::Catalog& catalog) {
  return [&catalog, test = path_test(term)](Bitset& documents) {
    // A few paths are tested sooner than their trigrams are looked up.
    constexpr size_t few = 64;
    if (documents.count() > few) {
      Bitset likely(documents.size());
      items_meeting(test.needs, catalog.path_trigrams()).for_each([&](size_t group) {
        likely.set_range(group * store::paths_per_group,
                         std::min(likely.size(), (group + 1) * store::paths_per_group));
      });
      documents &= likely;
    }
    keep_if(documents, [&](DocumentId id) { return test.matches(catalog.path(id)); });
  };
}

std::vector<const lang::Language*> types_of(const syntax::Term& term, const lang::Languages& languages) {
  std::vector<const lang::Language*> types = languages.all();
  if (!syntax::is_literal(term.form)) {
    const WordPattern pattern = WordPattern::of(term);
    std::erase_if(types, [&](const lang::Language* type) { return !pattern.matches(type->name()); });
    return types;
  }
  if (const lang::Language* type = languages.find(term.value)) return {type};
  std::vector<std::string_view> names;
  names.reserve(types.size());
  for (const lang::Language* type : types) names.push_back(type->name());
  const std::optional<std::string_view> meant = nearest(fold_case(term.value), names);
  throw Error(ErrorKind::invalid_input, fmt::format("there is no type \"{}\"{}", term.value,
                                                    meant ? fmt::format("; did you mean {}?", *meant) : ""));
}

FileTerm type_term(const syntax::Term& term, const store::Catalog& catalog,
                   const lang::Languages& languages) {
  return [&catalog, &languages, types = types_of(term, languages)](Bitset& documents) {
    keep_if(documents, [&](DocumentId id) {
      return catalog.document(id).kind == store::DocumentKind::file &&
             std::any_of(types.begin(), types.end(), [&](const lang::Language* type) {
               return languages.type_includes(*type, catalog.language(id), catalog.path(id));
             });
    });
  };
}

FileTerm revision_set_term(const syntax::Term& term, const store::Catalog& catalog) {
  const WordPattern pattern = WordPattern::of(term);
  // For each project, the revisions that match.
  std::vector<Bitset> matching;
  for (const store::Project& project : catalog.projects()) {
    Bitset& revisions = matching.emplace_back(project.revisions.size());
    for (size_t at = 0; at < project.revisions.size(); ++at) {
      if (pattern.matches(term.field == syntax::Field::project ? project.name : project.revisions[at].name))
        revisions.set(at);
    }
  }
  Bitset sets(catalog.revision_sets().size());
  for (size_t at = 0; at < sets.size(); ++at) {
    const store::RevisionSet& set = catalog.revision_sets()[at];
    const auto matches = [&](uint32_t revision) { return matching[set.project].test(revision); };
    if (std::any_of(set.revisions.begin(), set.revisions.end(), matches)) sets.set(at);
  }
  return [&catalog, sets = std::move(sets)](Bitset& documents) {
    keep_if(documents, [&](DocumentId id) { return sets.test(catalog.document(id).revision_set); });
  };
}

}  // namespace

FileTerm file_term(const syntax::Term& term, const store::View& view, const lang::Languages& languages,
                   const HistoryMatcher& history) {
  if (term.field == syntax::Field::path) return path_term(term, view.catalog());
  if (term.field == syntax::Field::type) return type_term(term, view.catalog(), languages);
  if (term.field != syntax::Field::hist) return revision_set_term(term, view.catalog());
  if (!history) throw Error(ErrorKind::invalid_input, "hist: needs history, which is switched off here");
  return [term, &view, &history](Bitset& documents) { documents &= history(term, view); };
}

}  // namespace descry::query
