// kind:, in: and is:, which keep or drop single matches rather than files.
#pragma once

#include <optional>
#include <vector>

#include "query/blob_reader.h"
#include "query/word_pattern.h"
#include "syntax/query.h"

namespace descry::query {

class MatchFilter {
 public:
  // Whether the query has terms, and all of them are filters.
  static bool describes(const syntax::Query& query);
  // Throws `invalid_input` for an unknown kind or region.
  explicit MatchFilter(const syntax::Query& query);

  bool is_empty() const { return op_ == syntax::Query::Operator::all_of && children_.empty(); }
  // `match` is in the block's text.
  bool accepts(DecodedBlock& block, const lang::Language& language, Range match) const;
  // For a definition of this kind: whether it is accepted, or nothing if that depends on where it is.
  std::optional<bool> accepts(lang::Kind kind) const;
  // Whether some kind: term, not under a negation, names this kind; or any kind.
  bool asks_for(std::optional<lang::Kind> kind) const;

 private:
  enum class Region : uint8_t { code, comment, string };
  template <class Test>
  std::optional<bool> evaluate(const Test& test) const;
  bool term_accepts(DecodedBlock& block, const lang::Language& language, Range match) const;

  syntax::Query::Operator op_;
  std::vector<MatchFilter> children_;
  std::optional<lang::Kind> kind_;
  std::optional<Region> region_;
  std::optional<WordPattern> scope_;
};

// The comment, string or include at a position, or null in code.
const lang::Token* region_at(std::span<const lang::Token> regions, uint32_t position);

}  // namespace descry::query
