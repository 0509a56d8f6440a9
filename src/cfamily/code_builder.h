// Collects tokens and pairs their brackets, so that the reader can step over any group at once.
// The result is balanced whatever comes in: stray closers are dropped and missing ones are supplied.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "cfamily/tags.h"

namespace descry::cfamily {

struct CodeToken {
  uint32_t begin = 0;
  uint32_t end = 0;
  uint32_t line = 0;
  uint32_t partner = 0;  // The other bracket; for `<` and `>`, 0 unless they may enclose template arguments.
  Tag tag = tag::end;
  bool holds_statements = false;  // An opener with a semicolon directly inside.
  bool starts_arm = false;        // The first token after #else or #elif.
};

class CodeBuilder {
 public:
  // With `trusts_layout`, a brace in the first column ends a function and a semicolon ends a bracket.
  // That mends text whose brackets do not pair, but would harm some whose brackets do.
  CodeBuilder(size_t expected_size, bool trusts_layout);

  void add(const CodeToken& token) {
    tokens_.push_back(token);
    tokens_.back().starts_arm = std::exchange(arm_starts_, false);
  }
  void add_punctuation(const CodeToken& token, bool is_in_first_column);
  void add_literal(const CodeToken& token);

  // Every arm of a conditional is kept, but only one may leave brackets open or close earlier ones.
  void begin_conditional(bool is_disabled);
  void begin_next_arm();
  void end_conditional();

  bool is_balanced() const { return open_.empty(); }
  // Has an `end` token before the first, and several after the last.
  std::vector<CodeToken> finish() &&;

 private:
  struct Open {
    uint32_t token;
    uint32_t angles;    // How many of `angles_` lie outside it.
    uint32_t braces;    // Open ones, itself included.
    bool is_top_level;  // The brace of a namespace or of `extern "C"`.
  };
  struct Conditional {
    uint32_t innermost;  // The open bracket where it began.
    uint32_t outer_floor;
    bool is_confined;
    bool has_unbalanced_arm;
  };

  uint32_t innermost() const { return open_.empty() ? 0 : open_.back().token; }
  uint32_t outer_angles() const { return open_.empty() ? 0 : open_.back().angles; }
  Tag innermost_tag() const { return open_.size() > floor_ ? tokens_[innermost()].tag : Tag{tag::end}; }
  bool follows_namespace() const;
  void open(const CodeToken& token);
  void close(const CodeToken& token);
  void close_brace(const CodeToken& token, bool is_in_first_column);
  void supply_closer();
  void end_statement();
  void end_arm();
  void reread_keyword_as_name(Tag next);

  std::vector<CodeToken> tokens_;
  std::vector<Open> open_;
  std::vector<uint32_t> angles_;
  std::vector<Conditional> conditionals_;
  // A closer supplied at the end of an arm, and the opener in the earlier arm whose last line it shares.
  std::vector<std::pair<uint32_t, uint32_t>> twins_;
  uint32_t floor_ = 0;  // The current arm cannot close this many of `open_`.
  bool arm_starts_ = false;
  bool trusts_layout_;
};

}  // namespace descry::cfamily
