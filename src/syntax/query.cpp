#include "syntax/query.h"

namespace descry::syntax {
namespace {

Query group(Query::Operator op, std::vector<Query> children) {
  if (children.size() == 1) return std::move(children.front());
  return {.op = op, .children = std::move(children)};
}

Query wrap(Query::Operator op, Query child) {
  Query parent{.op = op};
  parent.children.push_back(std::move(child));
  return parent;
}

}  // namespace

Query leaf(Term term) { return {.op = Query::Operator::term, .term = std::move(term)}; }
Query all_of(std::vector<Query> children) { return group(Query::Operator::all_of, std::move(children)); }
Query any_of(std::vector<Query> children) { return group(Query::Operator::any_of, std::move(children)); }
Query negation(Query child) { return wrap(Query::Operator::negation, std::move(child)); }
Query optional(Query child) { return wrap(Query::Operator::optional, std::move(child)); }

}  // namespace descry::syntax
