// Turns the matches of a plan's terms in one blob into labelled lines.
#pragma once

#include <vector>

#include "query/plan.h"
#include "query/results.h"

namespace descry::query {

// One for each thread.
class LineCollector {
 public:
  LineCollector(const Plan& plan, BlobReader& reader) : plan_(plan), reader_(reader) {}

  // For the blob that the reader has open.
  void collect(const LineOptions& options, Cursors& cursors, FileHit& hit);

 private:
  void add_lines_before(uint32_t limit, FileHit& hit);
  void add_context(FileHit& hit);
  // `range` is the line and `matches` are in the block's text.
  Line make_line(DecodedBlock& block, Range range, std::vector<Range> matches);
  void add_labels(DecodedBlock& block, Line& line) const;

  const Plan& plan_;
  BlobReader& reader_;
  LineOptions options_;
  std::vector<Range> pending_;  // In the blob's text.
  std::vector<lang::Token> regions_;
};

}  // namespace descry::query
