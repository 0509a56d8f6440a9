#include "syntax/wanted_terms.h"

namespace descry::syntax {

std::vector<const Term*> wanted_terms(const Query& query, Field field) {
  std::vector<const Term*> terms;
  if (query.op == Query::Operator::negation) return terms;
  if (query.op == Query::Operator::term && query.term.field == field) terms.push_back(&query.term);
  for (const Query& child : query.children) {
    const std::vector<const Term*> inner = wanted_terms(child, field);
    terms.insert(terms.end(), inner.begin(), inner.end());
  }
  return terms;
}

}  // namespace descry::syntax
