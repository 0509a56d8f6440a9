#include "base/parallel.h"
#include "base/unicode.h"
#include "suggest/fuzzy.h"
#include "suggest/suggest.h"
#include "suggest/vocabulary.h"

namespace descry::suggest {
namespace {

// Lower is better.
int handicap_of(const store::Document& document) {
  constexpr int not_source = 12;
  return document.role == store::Role::source ? 0 : not_source;
}

int handicap_of(lang::Kind kind) {
  using lang::Kind;
  if (is_type(kind)) return 0;
  return lang::is_callable(kind) || kind == Kind::macro || kind == Kind::typedef_ ? 2 : 6;
}

struct RankedSymbol {
  int rank;
  SymbolMatch symbol;

  bool operator<(const RankedSymbol& other) const {
    return std::tie(rank, symbol.name, symbol.document, symbol.line) <
           std::tie(other.rank, other.symbol.name, other.symbol.document, other.symbol.line);
  }
};

class SymbolFinder {
 public:
  SymbolFinder(const Scope& scope, std::string_view container) : scope_(scope), container_(container) {}

  // Reads at most `most_blocks` of the blocks that define the word.
  void add_definitions(const Word& word, size_t most_blocks) {
    std::pair<uint32_t, store::BlockId> previous{-1, 0};
    for_each_block(scope_, word.text, Usage::symbol, [&](uint32_t segment, store::BlockId block) {
      const std::pair place(segment, block);
      if (place == std::exchange(previous, place) || !scope_.view().contains_block(segment, block))
        return true;
      add_from_block(word, segment, block);
      return --most_blocks > 0;
    });
  }

  std::vector<RankedSymbol>& found() { return found_; }

 private:
  void add_from_block(const Word& word, uint32_t segment_number, store::BlockId block) {
    const store::Segment& segment = scope_.view().snapshot().segment(segment_number);
    const store::BlockRecord& record = segment.block(block);
    const std::string_view decoded = segment.decode(block, buffer_);
    store::decode_notes(decoded.substr(record.text_size), decoded.substr(0, record.text_size), record.place,
                        definitions_);
    for (const store::BlockDefinition& definition : definitions_) {
      if (definition.name != word.text || definition.place.size() == 0 || !is_symbol(definition.kind))
        continue;
      const std::optional<int> container_score =
          container_.is_void() ? 0 : container_.score(definition.container);
      if (!container_score) continue;
      scope_.for_each_document({segment_number, segment.blob_of(block)}, [&](store::DocumentId id) {
        const int handicap = handicap_of(definition.kind) + handicap_of(scope_.catalog().document(id));
        found_.push_back({handicap - word.merit - *container_score,
                          {.name = word.text,
                           .kind = definition.kind,
                           .container = std::string(definition.container),
                           .document = id,
                           .line = definition.line}});
      });
    }
  }

  const Scope& scope_;
  FuzzyPattern container_;
  store::BlockBuffer buffer_;
  std::vector<store::BlockDefinition> definitions_;
  std::vector<RankedSymbol> found_;
};

}  // namespace

std::vector<FileMatch> find_files(const service::Session& session, const service::Selection& selection,
                                  std::string_view typed, size_t limit) {
  using Ranked = std::vector<std::pair<int, store::DocumentId>>;
  constexpr uint32_t paths_per_task = 8192;
  const FuzzyPattern pattern(typed.substr(typed.starts_with('/') ? 1 : 0));
  if (pattern.is_void()) return {};
  const Scope scope(session, selection);
  const store::Catalog& catalog = scope.catalog();
  std::vector<Ranked> of_tasks(catalog.size() / paths_per_task + 1);
  parallel_for(of_tasks.size(), [&](size_t task) {
    const size_t end = std::min<size_t>(catalog.size(), (task + 1) * paths_per_task);
    for (store::DocumentId id = task * paths_per_task; id < end; ++id) {
      const std::optional<int> score = scope.contains(id) ? pattern.score(catalog.path(id)) : std::nullopt;
      if (score) of_tasks[task].emplace_back(handicap_of(catalog.document(id)) - *score, id);
    }
    keep_best(of_tasks[task], limit);
  });
  Ranked best;
  for (const Ranked& ranked : of_tasks) best.insert(best.end(), ranked.begin(), ranked.end());
  keep_best(best, limit);
  std::vector<FileMatch> files;
  for (const auto& [rank, id] : best) {
    files.push_back({id, std::string(catalog.path(id)), pattern.matches(catalog.path(id))});
  }
  return files;
}

std::vector<SymbolMatch> find_symbols(const service::Session& session, const service::Selection& selection,
                                      std::string_view typed, size_t limit) {
  constexpr size_t blocks_for_each_name = 256;
  constexpr size_t blocks_for_each_qualified_name = 2048;
  constexpr size_t names_for_a_container = 200;
  std::string_view container;
  if (const size_t colons = typed.rfind("::"); colons != std::string_view::npos) {
    container = typed.substr(0, colons);
    container = container.substr(container.rfind(':') + 1);
    typed.remove_prefix(colons + 2);
  }
  const FuzzyPattern pattern(typed);
  if (pattern.is_void()) return {};
  const Scope scope(session, selection);
  const std::string folded = fold_case(trim(typed));
  const WordSearch search{.usage = Usage::symbol,
                          .prefix = folded.substr(0, character_at(folded, 0).size),
                          .fragment = folded,
                          .merit = [&](std::string_view name) { return pattern.score(name); }};
  SymbolFinder finder(scope, container);
  for (const Word& word : best_words(scope, search, container.empty() ? limit : names_for_a_container)) {
    finder.add_definitions(word, container.empty() ? blocks_for_each_name : blocks_for_each_qualified_name);
    if (finder.found().size() >= 4 * limit) break;
  }
  keep_best(finder.found(), limit);
  std::vector<SymbolMatch> symbols;
  for (RankedSymbol& ranked : finder.found()) {
    SymbolMatch& symbol = symbols.emplace_back(std::move(ranked.symbol));
    symbol.matches = pattern.matches(symbol.name);
    symbol.path = scope.catalog().path(symbol.document);
  }
  return symbols;
}

}  // namespace descry::suggest
