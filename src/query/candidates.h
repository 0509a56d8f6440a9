// Runs a term's lookups on one segment. A lookup is skipped where reading the blocks would be cheaper.
#pragma once

#include <cstdint>
#include <vector>

#include "base/bitset.h"
#include "base/cancellation.h"
#include "query/lookup.h"
#include "store/snapshot.h"

namespace descry::query {

// How far one match can stretch.
enum class Reach : uint8_t { line, two_blocks, blob };

struct BlockQuery {
  Lookup lookup;
  Reach reach = Reach::line;
  std::vector<store::Key> crossings;  // For `two_blocks`.
  bool only_in_code = false;
  uint32_t kinds = 0;  // If not 0, a bit for each lang::Kind: the words are looked for as definitions.
  // Whether the lookup is one word whose every posting is a match.
  bool postings_are_matches = false;
  size_t nanoseconds_to_match_block = 1600;
};

struct Candidates {
  Bitset blocks;
  Bitset joined;  // Blocks to be matched as one text with the block before. Of size 0 if there are none.
  Bitset sure;    // Blocks known to hold a match. Likewise.
};

// Leaves out those that lack a word which the lookup needs whole. A rare word is in few.
std::vector<uint32_t> segments_to_search(const store::Snapshot& snapshot, const Lookup& lookup);

Candidates find_candidates(const store::Segment& segment, const BlockQuery& query,
                           const Cancellation& cancellation);

}  // namespace descry::query
