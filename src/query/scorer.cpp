#include "query/scorer.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/parallel.h"
#include "base/unicode.h"

namespace descry::query {
namespace {

using lang::Kind;

constexpr unsigned exact_case_weight = 22;
constexpr unsigned declaration_weight = 5;
constexpr float file_name_weight = 5;

unsigned weight_of(Kind kind) {
  switch (kind) {
    case Kind::class_:
    case Kind::struct_:
    case Kind::union_:
    case Kind::interface:
    case Kind::enum_: return 40;
    case Kind::function:
    case Kind::method: return 32;
    case Kind::macro:
    case Kind::typedef_: return 28;
    case Kind::module:
    case Kind::constant:
    case Kind::variable:
    case Kind::enumerator: return 22;
    case Kind::namespace_:
    case Kind::member:
    case Kind::target: return 18;
    case Kind::section:
    case Kind::declaration: return declaration_weight;
    case Kind::local:
    case Kind::argument:
    case Kind::label: break;
  }
  return 2;
}

float weight_of(store::Role role) {
  constexpr std::array<float, 5> source_documentation_generated_vendored_test{0, -6, -12, -12, -14};
  return source_documentation_generated_vendored_test.at(static_cast<size_t>(role));
}

}  // namespace

Scorer::Scorer(const Plan& plan, const store::Snapshot& snapshot) : snapshot_(snapshot) {
  for (const size_t number : plan.shown_terms()) {
    const TextTerm& term = plan.text_terms()[number];
    ScoredTerm& scored = terms_.emplace_back(ScoredTerm{term, {}});
    if (term.subject().empty()) continue;
    scored.evidence.resize(snapshot.catalog->size());
    // A document lies in one segment, so threads never write the same byte.
    const size_t threads = term.candidate_block_count() < 4096 ? 1 : snapshot.segments.size();
    parallel_for(threads, [&](size_t first) {
      for (size_t segment = first; segment < snapshot.segments.size(); segment += threads)
        gather(scored, segment);
    });
  }
}

void Scorer::gather(ScoredTerm& scored, uint32_t number) const {
  const Bitset& candidates = scored.term.candidate_blocks(number);
  if (!candidates.any()) return;
  const store::Segment& segment = snapshot_.segment(number);
  const auto update = [&](store::BlobId blob, const auto& change) {
    for (const store::DocumentId id : snapshot_.catalog->documents_of({number, blob}))
      change(scored.evidence.at(id));
  };
  const syntax::Term& term = scored.term.term();
  const bool matches_exact_words_only = term.form == syntax::Form::words && !term.ignore_case;

  segment.dictionary().for_each_equal(
      fold_case(scored.term.subject()), [&](const store::DictionaryEntry& entry) {
        const bool is_exact = entry.text == scored.term.subject();
        if (!is_exact && !term.ignore_case) return true;
        entry.definitions.for_each([&](store::BlockId block, unsigned kind) {
          if (!candidates.test(block) || kind >= lang::kind_count) return true;
          unsigned weight = weight_of(static_cast<Kind>(kind));
          if (is_exact && weight > declaration_weight) weight += exact_case_weight;
          update(segment.blob_of(block), [&](Evidence& evidence) {
            evidence.definition = std::max<unsigned>(evidence.definition, weight);
          });
          return true;
        });
        if (matches_exact_words_only) return true;
        store::BlobId previous = ~store::BlobId{0};
        entry.occurrences.for_each([&](store::BlockId block, unsigned) {
          const store::BlobId blob = segment.blob_of(block);
          if (blob == std::exchange(previous, blob)) return true;
          update(blob, [&](Evidence& evidence) {
            evidence.has_whole_word = 1;
            evidence.has_exact_word |= is_exact ? 1 : 0;
          });
          return true;
        });
        return true;
      });
}

float Scorer::score(store::DocumentId id, const store::Blob* blob) const {
  const store::Document& document = snapshot_.catalog->document(id);
  // Of two equals, the one with the shorter path is likelier to be the main one.
  float score = weight_of(document.role) - static_cast<float>(document.path_size) / 256;
  if (blob == nullptr) return score;

  for (const auto& [term, all_evidence] : terms_) {
    if (!term.candidate_documents().test(id)) continue;
    // How widely the term is spread through the file, saturating as in BM25.
    const Bitset& blocks = term.candidate_blocks(document.address.segment);
    float spread = 0;
    for (size_t block = blob->first_block;
         spread < 16 && (block = blocks.next(block, blob->end_block())) < blob->end_block(); ++block)
      ++spread;
    float worth = 2 + 4 * spread / (spread + 1.5F + static_cast<float>(blob->block_count) / 32);

    if (!all_evidence.empty()) {
      const Evidence evidence = all_evidence[id];
      worth += static_cast<float>(evidence.definition + evidence.has_whole_word * 16 +
                                  evidence.has_exact_word * 4);
      const std::string_view name = file_name_of(snapshot_.catalog->path(id));
      const size_t size = term.subject().size();
      if (name.size() >= size && (name.size() == size || name[size] == '.') &&
          store::compare_folded(name.substr(0, size), term.subject()) == 0) {
        worth += file_name_weight;
      }
    }
    score += worth * term.term().boost;
  }
  return score;
}

bool Scorer::defines(store::DocumentId document) const {
  return std::any_of(terms_.begin(), terms_.end(), [&](const ScoredTerm& scored) {
    return !scored.evidence.empty() && scored.evidence[document].definition > declaration_weight;
  });
}

}  // namespace descry::query
