#include "history/commit_words.h"

#include <fmt/core.h>

#include <memory>

#include "base/time_format.h"
#include "base/unicode.h"
#include "query/matcher.h"
#include "query/text_pieces.h"
#include "vcs/dates.h"

namespace descry::history {
namespace {

using syntax::Form;
using syntax::Term;

constexpr size_t shortest_abbreviation = 7;

std::unique_ptr<query::Matcher> matcher_for(const Term& term) {
  switch (term.form) {
    case Form::text: return query::text_matcher(term.value, term.ignore_case, term.whole_word);
    case Form::code: return query::sequence_matcher(term.value, {term.ignore_case});
    case Form::words:
      return term.distance > 0 ? query::proximity_matcher(term.value, term.ignore_case, term.distance)
                               : query::sequence_matcher(term.value, {term.ignore_case, true, true});
    case Form::regex: {
      query::Regex::check(term.value);
      const query::RegexTree tree = query::parse_regex(term.value);
      return query::regex_matcher(term, tree, query::needs_of(tree.root));
    }
    default: return query::word_matcher(std::make_shared<query::WordPattern>(query::WordPattern::of(term)));
  }
}

// The full-text table narrows the commits down; the same matchers as for files decide.
class Finder {
 public:
  Finder(const CommitIndex& index, const Term& term, CommitPart part, const Bitset& candidates)
      : database_(index.database()),
        term_(term),
        part_(part),
        candidates_(candidates),
        size_(candidates.size()) {}

  Bitset find() {
    if (trim(term_.value).empty() && term_.form != Form::word_range) return Bitset(size_);
    if (term_.form == Form::text || term_.form == Form::code || term_.form == Form::regex) {
      return confirmed(candidates_);
    }
    return term_.form == Form::words ? with_phrase() : with_word();
  }

  void add_named(Bitset& commits) const {
    Statement rows = database_.prepare("SELECT number FROM commits WHERE id BETWEEN ? AND ?");
    rows.with(term_.value, term_.value.size() < shortest_abbreviation ? term_.value : term_.value + '~');
    while (rows.next()) commits.set(rows.integer(0));
    commits &= candidates_;
  }

 private:
  Bitset with_phrase() {
    const std::string words = indexed_words(term_.value);
    Bitset commits = candidates_;
    // Words that may move are looked up one by one.
    for (const std::string_view run : split(trim(words), term_.distance > 0 ? ' ' : '\n')) {
      Bitset with_run(size_);
      add_matches(run, with_run);
      commits &= with_run;
    }
    const bool is_one_word = words == fold_case(term_.value) + ' ';
    return is_one_word && term_.ignore_case ? commits : confirmed(commits);
  }

  Bitset with_word() {
    Term folded = term_;
    folded.ignore_case = true;
    const query::WordPattern pattern = query::WordPattern::of(folded);
    Bitset commits(size_);
    for (Statement words = database_.prepare("SELECT term FROM vocabulary"); words.next();) {
      if (pattern.matches(words.text(0))) add_matches(words.text(0), commits);
    }
    commits &= candidates_;
    return term_.ignore_case ? commits : confirmed(commits);
  }

  void add_matches(std::string_view phrase, Bitset& commits) {
    const char* column = part_ == CommitPart::message  ? "message:"
                         : part_ == CommitPart::author ? "byline:"
                                                       : "";
    for (matches_.with(fmt::format("{}\"{}\"", column, phrase)); matches_.next();)
      commits.set(matches_.integer(0));
  }

  Bitset confirmed(const Bitset& candidates) const {
    const std::unique_ptr<query::Matcher> matcher = matcher_for(term_);
    const auto occurs_in = [&](std::string_view text) {
      return !matcher->find({text}, [](Range) { return false; });
    };
    Statement row =
        database_.prepare("SELECT author_name, author_email, time, message FROM commits WHERE number = ?");
    const auto byline = [&] {
      const vcs::Commit commit{.author_name = std::string(row.text(0)),
                               .author_email = std::string(row.text(1)),
                               .time = row.integer(2)};
      return part_ == CommitPart::author ? commit.author() : byline_of(commit);
    };
    Bitset commits(size_);
    candidates.for_each([&](uint32_t number) {
      if (row.with(number).next() && ((part_ != CommitPart::author && occurs_in(row.text(3))) ||
                                      (part_ != CommitPart::message && occurs_in(byline())))) {
        commits.set(number);
      }
    });
    return commits;
  }

  const Database& database_;
  const Term& term_;
  CommitPart part_;
  const Bitset& candidates_;
  size_t size_;
  Statement matches_ = database_.prepare("SELECT rowid FROM words WHERE words MATCH ?");
};

}  // namespace

std::string byline_of(const vcs::Commit& commit) { return commit.author() + format_time(commit.time, " %F"); }

std::string indexed_words(std::string_view text) {
  const std::string folded = fold_case(text);
  std::string words;
  words.reserve(folded.size() + 1);
  for (const query::Piece& piece : query::pieces_of(folded)) {
    if (piece.is_word) words.append(piece.text).push_back(' ');
  }
  return words;
}

Bitset commits_matching(const CommitIndex& index, const Term& term, CommitPart part,
                        const Bitset& candidates) {
  Finder finder(index, term, part, candidates);
  Bitset commits = finder.find();
  if (part == CommitPart::everything && (term.form == Form::words || term.form == Form::code))
    finder.add_named(commits);
  return commits;
}

void count_words(const CommitIndex& index, std::string_view prefix, const Bitset& commits,
                 WordCounts& counts) {
  Statement words = index.database().prepare("SELECT term FROM vocabulary WHERE term >= ?");
  Statement matches = index.database().prepare("SELECT rowid FROM words WHERE words MATCH ?");
  for (words.with(prefix); words.next() && words.text(0).starts_with(prefix);) {
    uint64_t count = 0;
    for (matches.with(fmt::format("\"{}\"", words.text(0))); matches.next();)
      count += commits.test(matches.integer(0)) ? 1 : 0;
    if (count > 0) counts[std::string(words.text(0))] += count;
  }
}

}  // namespace descry::history
