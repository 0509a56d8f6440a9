#include "query/search.h"

#include <algorithm>
#include <utility>

#include "base/parallel.h"
#include "query/line_collector.h"
#include "query/plan.h"
#include "query/scorer.h"

namespace descry::query {
namespace {

using store::DocumentId;

store::View view_for(const store::View& view, const syntax::Query& query) {
  return view.is_at_one_revision() || mentions(query, syntax::Field::revision) ? view : view.at_revision("");
}

// One thread's means of examining documents.
class Examiner {
 public:
  Examiner(const store::View& view, const lang::Languages& languages, const Plan& plan,
           const SearchOptions& options)
      : view_(view),
        plan_(plan),
        options_(options),
        reader_(view.snapshot(), languages),
        cursors_(plan.text_terms().size()) {}

  void open(DocumentId id) {
    const store::Document& document = view_.catalog().document(id);
    has_blob_ = document.kind == store::DocumentKind::file && (!cursors_.empty() || !options_.rendered_files);
    if (!has_blob_) return;
    reader_.open(document);
    std::fill(cursors_.begin(), cursors_.end(), reader_.blob().first_block);
  }

  // Opens the document if it can match at all.
  bool matches(DocumentId id) {
    if (!view_.contains(id) || (options_.accepts && !options_.accepts(id))) return false;
    if (view_.catalog().document(id).kind == store::DocumentKind::skipped_directory) return false;
    open(id);
    if (has_blob_ && !options_.rendered_files && reader_.blob().form == ContentForm::rendered) return false;
    return plan_.matches(id, has_blob_ ? &reader_ : nullptr, cursors_);
  }

  const store::Blob* blob() const { return has_blob_ ? &reader_.blob() : nullptr; }

  FileHit lines(DocumentId id, const LineOptions& options) {
    FileHit hit{.document = id};
    if (has_blob_ && options.max_lines > 0) collector_.collect(options, cursors_, hit);
    return hit;
  }

 private:
  const store::View& view_;
  const Plan& plan_;
  const SearchOptions& options_;
  BlobReader reader_;
  LineCollector collector_{plan_, reader_};
  Cursors cursors_;
  bool has_blob_ = false;
};

struct Scored {
  double key = 0;
  DocumentId document = 0;

  bool operator<(const Scored& other) const {
    return key != other.key ? key > other.key : document < other.document;
  }
};

}  // namespace

struct Search::State {
  State(const store::View& whole_view, const syntax::Query& query, const lang::Languages& known_languages,
        const Cancellation& stop, SearchOptions search_options)
      : view(view_for(whole_view, query)),
        languages(known_languages),
        cancellation(stop),
        options(std::move(search_options)),
        plan(query, {view, languages, cancellation, options.history}) {}

  void narrow() {
    if (is_narrowed) return;
    is_narrowed = true;
    plan.narrow(view.snapshot()).for_each([&](DocumentId id) { candidates.push_back(id); });
  }

  // Candidates are shared out in batches that are worth waking a thread for, yet keep all threads busy.
  size_t batch_size(size_t least_blocks) const {
    size_t blocks = candidates.size() / 32;
    for (const TextTerm& term : plan.text_terms()) blocks += term.candidate_block_count();
    const size_t batches = std::clamp<size_t>(blocks / least_blocks, 1, 4096);
    return std::max<size_t>(1, (candidates.size() + batches - 1) / batches);
  }

  std::span<const DocumentId> batch(size_t number, size_t size) const {
    cancellation.check();
    return std::span(candidates).subspan(number * size, std::min(size, candidates.size() - number * size));
  }

  Examiner examiner() const { return {view, languages, plan, options}; }

  store::View view;
  const lang::Languages& languages;
  const Cancellation& cancellation;
  SearchOptions options;
  Plan plan;
  bool is_narrowed = false;
  std::vector<DocumentId> candidates;
};

Search::Search(const store::View& view, const syntax::Query& query, const lang::Languages& languages,
               const Cancellation& cancellation, SearchOptions options)
    : state_(std::make_unique<State>(view, query, languages, cancellation, std::move(options))) {}

Search::Search(Search&&) noexcept = default;
Search::~Search() = default;

const store::View& Search::view() const { return state_->view; }

std::string Search::explain() { return state_->plan.explain(); }

Ranking Search::rank(Order order, size_t first, size_t count) {
  State& state = *state_;
  state.narrow();
  const store::Catalog& catalog = state.view.catalog();
  const Scorer scorer(state.plan, state.view.snapshot());
  const auto key_of = [&](DocumentId id, const store::Blob* blob) -> double {
    if (order == Order::relevance) return scorer.score(id, blob);
    return order == Order::path ? 0 : static_cast<double>(catalog.document(id).modified);
  };

  const size_t size = state.batch_size(256);
  std::vector<std::vector<Scored>> batches((state.candidates.size() + size - 1) / size);
  parallel_for(batches.size(), [&](size_t number) {
    Examiner examiner = state.examiner();
    for (const DocumentId id : state.batch(number, size)) {
      if (examiner.matches(id)) batches[number].push_back({key_of(id, examiner.blob()), id});
    }
  });

  Ranking ranking{.documents = Bitset(catalog.size()), .defining = Bitset(catalog.size())};
  std::vector<Scored> all;
  for (const std::vector<Scored>& batch : batches) all.insert(all.end(), batch.begin(), batch.end());
  for (const Scored& scored : all) {
    ranking.documents.set(scored.document);
    if (scorer.defines(scored.document)) ranking.defining.set(scored.document);
  }
  ranking.total = all.size();
  first = std::min(first, all.size());
  const auto page = std::span(all).subspan(first, std::min(count, all.size() - first));
  std::partial_sort(all.data(), page.data() + page.size(), all.data() + all.size());
  for (const Scored& scored : page) ranking.page.push_back(scored.document);
  return ranking;
}

FileHit Search::lines(DocumentId document, const LineOptions& options) {
  if (document >= view().catalog().size() || !view().contains(document)) return {.document = document};
  state_->narrow();
  Examiner examiner = state_->examiner();
  examiner.open(document);
  return examiner.lines(document, options);
}

std::vector<FileHit> Search::lines(std::span<const DocumentId> documents, const LineOptions& options) {
  constexpr size_t worth_waking_a_core = 6;
  state_->narrow();
  std::vector<FileHit> hits(documents.size());
  const auto find = [&](size_t at) { hits[at] = lines(documents[at], options); };
  if (documents.size() >= worth_waking_a_core) {
    parallel_for(documents.size(), find);
  } else {
    for (size_t at = 0; at < documents.size(); ++at) find(at);
  }
  return hits;
}

void Search::for_each_file(const LineOptions& options, const std::function<bool(FileHit&)>& visit) {
  State& state = *state_;
  state.narrow();
  const size_t size = state.batch_size(64);
  const size_t batches = (state.candidates.size() + size - 1) / size;
  std::vector<std::vector<FileHit>> ring(batches > 1 ? core_count() * 16 : 1);
  const auto produce = [&](size_t number) {
    std::vector<FileHit>& hits = ring[number % ring.size()];
    hits.clear();
    Examiner examiner = state.examiner();
    for (const DocumentId id : state.batch(number, size)) {
      if (examiner.matches(id)) hits.push_back(examiner.lines(id, options));
    }
  };
  const auto consume = [&](size_t number) {
    std::vector<FileHit>& hits = ring[number % ring.size()];
    return std::all_of(hits.begin(), hits.end(), std::cref(visit));
  };
  parallel_in_order(batches, ring.size(), produce, consume);
}

}  // namespace descry::query
