// A term that matches places in text: how to look it up, and how to find its matches in a blob.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "query/blob_reader.h"
#include "query/candidates.h"
#include "query/match_filter.h"
#include "query/matcher.h"

namespace descry::query {

// Thread-safe once look_up() has run.
class TextTerm {
 public:
  TextTerm(const syntax::Term& term, MatchFilter filter, const Cancellation& cancellation);

  const syntax::Term& term() const { return term_; }
  // The word or name that the term is about, for ranking; empty if there is no single one.
  const std::string& subject() const { return subject_; }
  std::string explain(size_t indent) const;

  void look_up(const store::Snapshot& snapshot);
  const Bitset& candidate_documents() const { return documents_; }
  size_t candidate_block_count() const { return block_count_; }
  // Of size 0 for a segment that was not searched.
  const Bitset& candidate_blocks(uint32_t segment) const { return candidates_[segment].blocks; }

  // Whether the postings alone show that the reader's blob matches.
  bool surely_matches(BlobReader& reader) const;
  // The next candidate of the reader's blob, or its end_block().
  store::BlockId next_candidate(const BlobReader& reader, store::BlockId from) const {
    const Bitset& blocks = candidates_[reader.segment_number()].blocks;
    return blocks.size() == 0 ? reader.blob().end_block() : blocks.next(from, reader.blob().end_block());
  }
  // Visits, as ranges of the blob's text, the matches in a candidate and in the blocks joined to it.
  // Returns the block after those.
  store::BlockId find(BlobReader& reader, store::BlockId first, const MatchVisitor& visit) const;

 private:
  void plan_definitions();
  void plan_text();
  void plan_sequence(TextReading reading);
  void plan_regex(const syntax::Term& term);
  bool is_reference(BlobReader& reader, std::string_view text) const;
  void find_definitions(BlobReader& reader, store::BlockId id, const MatchVisitor& visit) const;

  syntax::Term term_;
  MatchFilter filter_;
  const Cancellation& cancellation_;
  std::string subject_;
  BlockQuery query_;
  std::unique_ptr<Matcher> matcher_;  // Null for `defs`.
  std::string container_;

  std::vector<Candidates> candidates_;
  Bitset documents_;
  size_t block_count_ = 0;
};

}  // namespace descry::query
