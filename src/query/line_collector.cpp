#include "query/line_collector.h"

#include <algorithm>

#include "base/unicode.h"
#include "query/lines.h"

namespace descry::query {
namespace {

// Matches that only touch stay apart.
void merge_overlaps(std::vector<Range>& ranges) {
  if (!std::is_sorted(ranges.begin(), ranges.end())) std::sort(ranges.begin(), ranges.end());
  size_t kept = 0;
  for (const Range range : ranges) {
    if (kept > 0 && (range.begin < ranges[kept - 1].end || range.begin == ranges[kept - 1].begin)) {
      ranges[kept - 1].end = std::max(ranges[kept - 1].end, range.end);
    } else {
      ranges[kept++] = range;
    }
  }
  ranges.resize(kept);
}

// At most `size` bytes of the line, with the first match a third of the way in, cut between characters.
Range excerpt_of(std::string_view text, Range line, uint32_t first_match, uint32_t size) {
  if (line.size() <= size) return line;
  Range excerpt{std::min(first_match - std::min(first_match - line.begin, size / 3), line.end - size), 0};
  excerpt.end = excerpt.begin + size;
  while (excerpt.begin < excerpt.end && is_continuation(text[excerpt.begin])) ++excerpt.begin;
  while (excerpt.end > excerpt.begin && excerpt.end < line.end && is_continuation(text[excerpt.end]))
    --excerpt.end;
  return excerpt;
}

Range relative_to(Range outer, uint32_t begin, uint32_t end) {
  return {std::clamp(begin, outer.begin, outer.end) - outer.begin,
          std::clamp(end, outer.begin, outer.end) - outer.begin};
}

}  // namespace

void LineCollector::collect(const LineOptions& options, Cursors& cursors, FileHit& hit) {
  options_ = options;
  const store::BlockId end = reader_.blob().end_block();
  const auto earliest_candidate = [&] {
    store::BlockId earliest = end;
    for (const size_t term : plan_.shown_terms()) {
      cursors[term] = plan_.text_terms()[term].next_candidate(reader_, cursors[term]);
      earliest = std::min(earliest, cursors[term]);
    }
    return earliest;
  };
  const MatchVisitor keep = [this](Range match) {
    pending_.push_back(match);
    return true;
  };
  pending_.clear();
  for (store::BlockId block = earliest_candidate(); block < end && !hit.has_more;) {
    for (const size_t term : plan_.shown_terms()) {
      if (cursors[term] == block) cursors[term] = plan_.text_terms()[term].find(reader_, block, keep);
    }
    block = earliest_candidate();
    if (!pending_.empty()) add_lines_before(reader_.offset_of(block), hit);
  }
  if (options_.context_before > 0 || options_.context_after > 0) add_context(hit);
}

// What lies beyond `limit` stays pending, since other terms may match on the same lines.
void LineCollector::add_lines_before(uint32_t limit, FileHit& hit) {
  merge_overlaps(pending_);
  auto match = pending_.begin();
  while (match != pending_.end() && match->begin < limit) {
    if (hit.lines.size() == options_.max_lines) {
      hit.has_more = true;
      return;
    }
    DecodedBlock& block = reader_.block_at_offset(match->begin);
    const uint32_t offset = block.offset();
    const Range line = line_around(block.text(), match->begin - offset);
    std::vector<Range> parts;
    while (match != pending_.end() && match->begin - offset <= line.end) {
      parts.push_back({match->begin - offset, std::min(match->end - offset, line.end)});
      match->begin = offset + line.end + 1;
      if (match->end <= match->begin) ++match;
    }
    hit.lines.push_back(make_line(block, line, std::move(parts)));
  }
  pending_.erase(pending_.begin(), match);
}

void LineCollector::add_context(FileHit& hit) {
  std::vector<Line> lines;
  uint64_t next = 1;
  const auto add_until = [&](uint64_t end) {
    for (end = std::min<uint64_t>(end, reader_.blob().lines + uint64_t{1}); next < end;) {
      DecodedBlock& block = reader_.block_at_line(next);
      const std::string_view text = block.text();
      const uint64_t first_wanted = next;
      for (uint32_t start = 0, number = block.first_line(); start < text.size() && next < end; ++number) {
        const Range line = line_around(text, start);
        if (number == next) {
          lines.push_back(make_line(block, line, {}));
          ++next;
        }
        start = line.end + 1;
      }
      if (next == first_wanted) store::throw_malformed();
    }
  };
  for (size_t at = 0; at < hit.lines.size(); ++at) {
    const uint64_t number = hit.lines[at].number;
    next = std::max(next, number - std::min<uint64_t>(number, options_.context_before));
    add_until(number);
    lines.push_back(std::move(hit.lines[at]));
    next = number + 1;
    add_until(std::min<uint64_t>(next + options_.context_after, at + 1 < hit.lines.size()
                                                                    ? hit.lines[at + 1].number
                                                                    : LineOptions::unlimited));
  }
  hit.lines = std::move(lines);
}

void LineCollector::add_labels(DecodedBlock& block, Line& line) const {
  // Scopes come in order of place, so the last that fits is the innermost.
  const std::vector<const store::BlockDefinition*>& scopes = block.scopes();
  const auto scope =
      std::find_if(scopes.rbegin(), scopes.rend(), [&](const store::BlockDefinition* definition) {
        return lang::is_callable(definition->kind) && definition->line <= line.number &&
               definition->end_line >= line.number;
      });
  if (scope != scopes.rend()) {
    line.scope = (*scope)->name;
    line.scope_line = (*scope)->line;
  }
  for (const Range match : line.matches) {
    if (const store::BlockDefinition* definition = block.definition_at(match)) {
      line.kind = definition->kind;
      line.container = definition->container;
      return;
    }
  }
}

Line LineCollector::make_line(DecodedBlock& block, Range range, std::vector<Range> matches) {
  Line line{.number = block.line_at(range.begin),
            .offset = block.offset() + range.begin,
            .matches = std::move(matches)};
  if (options_.labels) add_labels(block, line);

  const Range shown =
      excerpt_of(block.text(), range, line.matches.empty() ? range.begin : line.matches.front().begin,
                 options_.max_line_size);
  line.text = shown.of(block.text());
  line.cut_before = shown.begin - range.begin;
  line.cut_after = range.end - shown.end;
  while (line.cut_after > 0 && line.matches.size() > 1 && line.matches.back().begin >= shown.end)
    line.matches.pop_back();
  for (Range& match : line.matches) match = relative_to(shown, match.begin, match.end);

  if (options_.tokens) {
    regions_.clear();
    for (const lang::Token& region : block.regions(reader_.language())) {
      const Range part = relative_to(shown, region.begin, region.end);
      if (part.size() > 0) regions_.push_back({part.begin, part.end, region.kind});
    }
    lang::tokenize(reader_.language(), line.text, regions_, line.tokens);
  }
  return line;
}

}  // namespace descry::query
