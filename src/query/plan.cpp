#include "query/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "syntax/families.h"
#include "syntax/printer.h"

namespace descry::query {
namespace {

using syntax::Field;
using Operator = syntax::Query::Operator;

std::string label_of(const syntax::Term& term) {
  constexpr std::array<std::string_view, 8> forms{"words",    "code",       "text",  "regex",
                                                  "wildcard", "word regex", "fuzzy", "range"};
  return fmt::format("{} {} {}{}", syntax::name_of(term.field), forms.at(static_cast<size_t>(term.form)),
                     term.value, term.ignore_case ? " (any case)" : "");
}

bool has_shown_text(const syntax::Query& query) {
  if (query.op == Operator::term) return syntax::matches_text(query.term.field);
  return query.op != Operator::negation &&
         std::any_of(query.children.begin(), query.children.end(), has_shown_text);
}

void flatten_all_of(std::span<const syntax::Query> children, std::vector<const syntax::Query*>& flat) {
  for (const syntax::Query& child : children) {
    const bool holds_filter =
        std::any_of(child.children.begin(), child.children.end(), MatchFilter::describes);
    // A group with text and filters of its own keeps them to itself.
    if (child.op == Operator::all_of && !(holds_filter && has_shown_text(child))) {
      flatten_all_of(child.children, flat);
    } else {
      flat.push_back(&child);
    }
  }
}

}  // namespace

bool mentions(const syntax::Query& query, Field field) {
  if (query.op == Operator::term) return query.term.field == field;
  return std::any_of(query.children.begin(), query.children.end(),
                     [field](const syntax::Query& child) { return mentions(child, field); });
}

Plan::Plan(const syntax::Query& query, const Context& context) : root_(compile(query, {}, context)) {}

Plan::Node Plan::compile(const syntax::Query& query, const Surroundings& surroundings,
                         const Context& context) {
  if (query.op == Operator::all_of) return compile_all_of(query.children, surroundings, context);
  if (MatchFilter::describes(query)) return compile_all_of({&query, 1}, surroundings, context);

  Node node{.op = query.op};
  if (query.op != Operator::term) {
    const Surroundings inner{surroundings.filters,
                             surroundings.is_negated != (query.op == Operator::negation)};
    for (const syntax::Query& child : query.children) {
      node.reads_text |= node.children.emplace_back(compile(child, inner, context)).reads_text;
    }
    return node;
  }
  node.label = label_of(query.term);
  if (!syntax::matches_text(query.term.field)) {
    node.file_term = file_term(query.term, context.view, context.languages, context.history);
    return node;
  }
  if (!surroundings.filters.empty()) node.label += ", filtered";
  node.reads_text = true;
  node.text_term = text_terms_.size();
  text_terms_.emplace_back(query.term, MatchFilter(syntax::all_of(surroundings.filters)),
                           context.cancellation);
  if (!surroundings.is_negated) shown_terms_.push_back(node.text_term);
  return node;
}

Plan::Node Plan::compile_all_of(std::span<const syntax::Query> children, Surroundings surroundings,
                                const Context& context) {
  std::vector<const syntax::Query*> parts;
  flatten_all_of(children, parts);
  const auto is_filter = [](const syntax::Query* part) { return MatchFilter::describes(*part); };
  for (const syntax::Query* part : parts) {
    if (is_filter(part)) surroundings.filters.push_back(*part);
  }
  const bool has_filters = std::erase_if(parts, is_filter) > 0;

  // Filters with nothing to filter apply to every definition, or to every word.
  syntax::Query everything;
  if (has_filters &&
      std::none_of(parts.begin(), parts.end(), [](const auto* part) { return has_shown_text(*part); })) {
    const bool wants_definitions = MatchFilter(syntax::all_of(surroundings.filters)).asks_for(std::nullopt);
    everything = syntax::leaf({.field = wants_definitions ? Field::defs : Field::full,
                               .form = syntax::Form::wildcard,
                               .value = "*"});
    parts.push_back(&everything);
  }

  Node node;
  for (const syntax::Query* part : parts) {
    node.reads_text |= node.children.emplace_back(compile(*part, surroundings, context)).reads_text;
  }
  // Text terms narrow at the cost of their postings, and file terms at the cost of what is left.
  std::stable_partition(node.children.begin(), node.children.end(),
                        [](const Node& child) { return child.reads_text && child.op != Operator::negation; });
  return node.children.size() == 1 ? std::move(node.children.front()) : std::move(node);
}

const Bitset& Plan::narrow(const store::Snapshot& snapshot) {
  for (TextTerm& term : text_terms_) term.look_up(snapshot);
  narrow(root_, Bitset::full(snapshot.catalog->size()));
  return root_.documents;
}

void Plan::narrow(Node& node, Bitset within) {
  if (node.op == Operator::term && node.file_term) {
    node.file_term(within);
  } else if (node.op == Operator::term) {
    within &= text_terms_[node.text_term].candidate_documents();
  } else if (node.op == Operator::any_of) {
    Bitset matching(within.size());
    for (Node& child : node.children) {
      narrow(child, within);
      matching |= child.documents;
    }
    within = std::move(matching);
  } else if (node.op == Operator::negation) {
    narrow(node.children.front(), within);
    if (!node.reads_text) within -= node.children.front().documents;
  } else if (node.op == Operator::all_of) {
    for (Node& child : node.children) {
      narrow(child, std::move(within));
      within = child.documents;
    }
  }
  node.documents = std::move(within);
}

bool Plan::matches(const Node& node, store::DocumentId document, BlobReader* reader, Cursors& cursors) const {
  if (!node.documents.test(document)) return false;
  if (!node.reads_text || node.op == Operator::optional) return true;
  const auto child_matches = [&](const Node& child) { return matches(child, document, reader, cursors); };
  if (node.op == Operator::all_of)
    return std::all_of(node.children.begin(), node.children.end(), child_matches);
  if (node.op == Operator::any_of)
    return std::any_of(node.children.begin(), node.children.end(), child_matches);
  if (node.op == Operator::negation) return !child_matches(node.children.front());
  if (reader == nullptr) return false;

  const TextTerm& term = text_terms_[node.text_term];
  if (term.surely_matches(*reader)) return true;
  bool found = false;
  const MatchVisitor stop = [&found](Range) {
    found = true;
    return false;
  };
  for (store::BlockId& block = cursors[node.text_term];
       (block = term.next_candidate(*reader, block)) < reader->blob().end_block();) {
    const store::BlockId next = term.find(*reader, block, stop);
    if (found) return true;
    block = next;
  }
  return false;
}

std::string Plan::explain(const Node& node, size_t indent) const {
  constexpr std::array<std::string_view, 5> operators{"", "all of", "any of", "not", "optionally"};
  std::string text =
      fmt::format("{:{}}{}{}\n", "", indent, operators.at(static_cast<size_t>(node.op)), node.label);
  if (node.op == Operator::term && node.reads_text) text += text_terms_[node.text_term].explain(indent + 2);
  for (const Node& child : node.children) text += explain(child, indent + 2);
  return text;
}

}  // namespace descry::query
