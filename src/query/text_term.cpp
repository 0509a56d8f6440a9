#include "query/text_term.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/parallel.h"
#include "base/unicode.h"
#include "query/text_pieces.h"
#include "store/seams.h"
#include "syntax/families.h"

namespace descry::query {
namespace {

using syntax::Field;
using syntax::Form;

constexpr size_t most_segments_for_one_thread = 24;

bool is_one_word(std::string_view text) {
  const std::vector<Piece> pieces = pieces_of(text);
  return pieces.size() == 1 && pieces.front().is_word && pieces.front().text == text;
}

}  // namespace

TextTerm::TextTerm(const syntax::Term& term, MatchFilter filter, const Cancellation& cancellation)
    : term_(term), filter_(std::move(filter)), cancellation_(cancellation) {
  if (!is_valid_utf8(term.value)) throw Error(ErrorKind::invalid_input, "the query is not valid UTF-8");
  if (term.field == Field::defs) {
    plan_definitions();
    return;
  }
  switch (term.form) {
    case Form::text: plan_text(); break;
    case Form::regex: plan_regex(term); break;
    case Form::code: plan_sequence({.ignore_case = term.ignore_case}); break;
    case Form::words:
      plan_sequence({.ignore_case = term.ignore_case, .whole_words = true, .skips_separators = true});
      break;
    default:
      query_.lookup.words.push_back(std::make_shared<WordPattern>(WordPattern::of(term)));
      query_.postings_are_matches = true;
      query_.nanoseconds_to_match_block = 20'000;
      matcher_ = word_matcher(query_.lookup.words.front());
  }
  if (syntax::is_literal(term.form) && is_one_word(term.value)) subject_ = term.value;
  if (term.field == Field::refs && query_.postings_are_matches) query_.only_in_code = true;
  // Whether a word is a keyword depends on each file's language, which is checked for a known word only.
  const bool knows_word = term.form == Form::words && !term.ignore_case;
  if (!filter_.is_empty() || (term.field == Field::refs && !knows_word)) query_.postings_are_matches = false;
}

void TextTerm::plan_definitions() {
  syntax::Term name = term_;
  const bool may_be_qualified = term_.form == Form::words || term_.form == Form::wildcard;
  if (const size_t colons = name.value.rfind("::"); may_be_qualified && colons != std::string::npos) {
    const size_t outer = colons == 0 ? std::string::npos : name.value.rfind(':', colons - 1);
    container_ = name.value.substr(0, colons).substr(outer + 1);
    name.value.erase(0, colons + 2);
  }
  if (term_.form == Form::words) subject_ = name.value;
  query_.lookup.words.push_back(std::make_shared<WordPattern>(WordPattern::of(name)));
  query_.postings_are_matches = container_.empty();
  for (size_t number = 0; number < lang::kind_count; ++number) {
    const auto kind = static_cast<lang::Kind>(number);
    if (kind == lang::Kind::declaration && !filter_.asks_for(kind)) continue;
    const std::optional<bool> accepted = filter_.accepts(kind);
    if (accepted != false) query_.kinds |= 1U << number;
    if (!accepted) query_.postings_are_matches = false;
  }
  // A bit that no kind has keeps this a search for definitions even if the filter refuses them all.
  query_.kinds |= 1U << lang::kind_count;
}

void TextTerm::plan_text() {
  if (term_.value.empty()) {
    syntax::Term every_line = term_;
    every_line.form = Form::regex;
    plan_regex(every_line);
    return;
  }
  matcher_ = text_matcher(term_.value, term_.ignore_case, term_.whole_word);
  query_.lookup =
      lookup_for_text(term_.value, {.ignore_case = term_.ignore_case, .whole_words = term_.whole_word});
  if (term_.value.find('\n') != std::string::npos) query_.reach = Reach::blob;
  query_.postings_are_matches = is_one_word(term_.value) && (!term_.whole_word || is_ascii(term_.value));
}

void TextTerm::plan_sequence(TextReading reading) {
  const std::string_view text = trim(term_.value);
  const std::vector<Piece> pieces = pieces_of(text);
  if (reading.whole_words && term_.distance > 0 && pieces.size() > 1) {
    matcher_ = proximity_matcher(text, term_.ignore_case, term_.distance);
    for (const Piece& piece : pieces) {
      if (piece.is_word) query_.lookup.words.push_back(lookup_for_text(piece.text, reading).words.front());
    }
    query_.reach = Reach::blob;
    return;
  }
  matcher_ = sequence_matcher(text, reading);
  query_.lookup = lookup_for_text(text, reading);
  query_.postings_are_matches = is_one_word(text);
  if (pieces.size() > 1) {
    const auto solid = std::count_if(text.begin(), text.end(),
                                     [](char byte) { return !is_spacing(byte) && !is_continuation(byte); });
    query_.reach =
        std::cmp_less_equal(solid, store::least_solid_characters) ? Reach::two_blocks : Reach::blob;
    query_.crossings = crossings_of(text, reading);
  }
}

void TextTerm::plan_regex(const syntax::Term& term) {
  // The tree is parsed from what RE2 accepts, and decides how RE2 compiles it.
  Regex::check(term.value);
  const RegexTree tree = parse_regex(term.value);
  const Needs needs = needs_of(tree.root);
  matcher_ = regex_matcher(term, tree, needs);
  query_.lookup = lookup_for_needs(needs, term.ignore_case || tree.may_ignore_case);
  query_.reach = tree.has_line_end ? Reach::blob : Reach::line;
  query_.nanoseconds_to_match_block = tree.has_line_end || telltale_strings(needs).empty() ? 8000 : 2500;
}

std::string TextTerm::explain(size_t indent) const {
  const std::string margin(indent, ' ');
  std::string text = describe(query_.lookup, indent);
  if (query_.reach == Reach::two_blocks) text += margin + "or across two neighbouring blocks\n";
  if (query_.reach == Reach::blob) text += margin + "anywhere in one file\n";
  return text + margin +
         (query_.postings_are_matches ? "counted from the postings\n" : "confirmed in the text\n");
}

void TextTerm::look_up(const store::Snapshot& snapshot) {
  candidates_.resize(snapshot.segments.size());
  const std::vector<uint32_t> segments = segments_to_search(snapshot, query_.lookup);
  const auto look_in = [&](size_t at) {
    candidates_[segments[at]] = find_candidates(snapshot.segment(segments[at]), query_, cancellation_);
  };
  if (query_.lookup.is_quick() && segments.size() <= most_segments_for_one_thread) {
    for (size_t at = 0; at < segments.size(); ++at) look_in(at);
  } else {
    parallel_for(segments.size(), look_in);
  }

  documents_ = Bitset(snapshot.catalog->size());
  for (uint32_t number = 0; number < candidates_.size(); ++number) {
    const store::Segment& segment = *snapshot.segments[number];
    store::BlobId previous = ~store::BlobId{0};
    candidates_[number].blocks.for_each([&](store::BlockId block) {
      ++block_count_;
      const store::BlobId blob = segment.blob_of(block);
      if (blob != std::exchange(previous, blob))
        snapshot.catalog->add_documents_of({number, blob}, documents_);
    });
  }
}

bool TextTerm::is_reference(BlobReader& reader, std::string_view text) const {
  const lang::Language& language = reader.language();
  return language.has_references() && !text.empty() && !is_ascii_digit(text.front()) &&
         !language.is_keyword(text);
}

bool TextTerm::surely_matches(BlobReader& reader) const {
  const Bitset& sure = candidates_[reader.segment_number()].sure;
  const store::Blob& blob = reader.blob();
  return sure.size() != 0 && sure.next(blob.first_block, blob.end_block()) < blob.end_block() &&
         (term_.field != Field::refs || is_reference(reader, term_.value));
}

void TextTerm::find_definitions(BlobReader& reader, store::BlockId id, const MatchVisitor& visit) const {
  DecodedBlock& block = reader.block(id);
  const WordPattern& name = *query_.lookup.words.front();
  for (const store::BlockDefinition& definition : block.definitions()) {
    if (definition.place.size() == 0 || (query_.kinds >> static_cast<unsigned>(definition.kind) & 1) == 0)
      continue;
    if (!name.matches(definition.name)) continue;
    if (!container_.empty() &&
        (term_.ignore_case ? store::compare_folded(definition.container, container_) != 0
                           : definition.container != container_))
      continue;
    if (!filter_.is_empty() && !filter_.accepts(block, reader.language(), definition.place)) continue;
    if (!visit({block.offset() + definition.place.begin, block.offset() + definition.place.end})) return;
  }
}

store::BlockId TextTerm::find(BlobReader& reader, store::BlockId first, const MatchVisitor& visit) const {
  if (first % 64 == 0) cancellation_.check();
  // Blobs lie in about the order in which their documents are searched, so the segment's next candidate
  // can come from memory while this one is matched.
  const Bitset& blocks = candidates_[reader.segment_number()].blocks;
  const size_t horizon = std::min<size_t>(blocks.size(), first + 4096);
  if (const size_t next = blocks.next(first + 1, horizon); next < horizon) reader.segment().prefetch(next);
  if (!matcher_) {
    find_definitions(reader, first, visit);
    return first + 1;
  }
  const Bitset& joined = candidates_[reader.segment_number()].joined;
  store::BlockId end = first + 1;
  while (joined.size() != 0 && end < reader.blob().end_block() && joined.test(end)) ++end;
  const Haystack haystack =
      end == first + 1 ? reader.block(first).haystack() : reader.joined_text(first, end);
  const uint32_t offset = reader.offset_of(first);

  const auto passes = [&](Range match) {
    if (term_.field == Field::refs && !is_reference(reader, match.of(haystack.text))) return false;
    DecodedBlock& block = reader.block_at_offset(offset + match.begin);
    const Range in_block{offset + match.begin - block.offset(), offset + match.end - block.offset()};
    if (term_.field == Field::refs && region_at(block.regions(reader.language()), in_block.begin) != nullptr)
      return false;
    return filter_.accepts(block, reader.language(), in_block);
  };
  const bool is_filtered = term_.field == Field::refs || !filter_.is_empty();
  size_t seen = 0;
  const auto on_match = [&](Range match) {
    if (++seen % 1024 == 0) cancellation_.check();
    return (is_filtered && !passes(match)) || visit({offset + match.begin, offset + match.end});
  };
  matcher_->find(haystack, std::cref(on_match));
  return end;
}

}  // namespace descry::query
