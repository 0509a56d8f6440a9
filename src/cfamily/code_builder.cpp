#include "cfamily/code_builder.h"

#include <algorithm>

namespace descry::cfamily {
namespace {

constexpr size_t end_token_count = 8;

constexpr Tag closer_of(Tag opener) { return opener == '(' ? ')' : opener == '[' ? ']' : '}'; }

}  // namespace

CodeBuilder::CodeBuilder(size_t expected_size, bool trusts_layout) : trusts_layout_(trusts_layout) {
  tokens_.reserve(expected_size + end_token_count + 1);
  tokens_.emplace_back();
}

// Generated tables hold millions of numbers, and a list of them says no more than one does.
void CodeBuilder::add_literal(const CodeToken& token) {
  const size_t size = tokens_.size();
  if (innermost_tag() == '{' && tokens_[size - 1].tag == ',' && tokens_[size - 2].tag == token.tag) {
    tokens_.pop_back();
    tokens_.back().end = token.end;
  } else {
    add(token);
  }
}

void CodeBuilder::add_punctuation(const CodeToken& token, bool is_in_first_column) {
  const Tag previous = tokens_.back().tag;
  if (previous > tag::builtin_type) reread_keyword_as_name(token.tag);
  switch (token.tag) {
    case '(':
    case '[':
    case '{': return open(token);
    case ')':
    case ']':
      if (closer_of(innermost_tag()) == token.tag) close(token);
      return;
    case '}': return close_brace(token, is_in_first_column);
    case ';': end_statement(); break;
    case '=':
      if (angles_.size() > outer_angles() && tokens_[angles_[outer_angles()] - 1].tag != tag::template_) {
        angles_.resize(outer_angles());
      }
      break;
    case '<':
      if (previous == tag::name || previous == tag::template_ || previous == tag::value || previous == ']') {
        angles_.push_back(tokens_.size());
      }
      break;
    case '>':
      if (angles_.size() == outer_angles()) break;
      tokens_[angles_.back()].partner = tokens_.size();
      add(token);
      tokens_.back().partner = angles_.back();
      return angles_.pop_back();
    default: break;
  }
  add(token);
}

// C headers are read as C++, and they have such things as `struct class *class;`.
void CodeBuilder::reread_keyword_as_name(Tag next) {
  CodeToken& word = tokens_.back();
  const Tag before = tokens_[tokens_.size() - 2].tag;
  const bool is_reserved_in_cxx = word.tag >= tag::cxx_jump && word.tag != tag::operator_;
  if (!is_reserved_in_cxx && word.tag != tag::class_key && word.tag != tag::specifier) return;
  if (next == ',' || next == ')' || next == ';' || next == '=' || next == '.' || next == tag::arrow ||
      before == tag::class_key || (next == '[' && before == '*')) {
    word.tag = tag::name;
  }
}

bool CodeBuilder::follows_namespace() const {
  size_t at = tokens_.size() - 1;
  if (tokens_[at].tag == tag::string) return true;
  while (tokens_[at].tag == tag::name || tokens_[at].tag == tag::scope) --at;
  return tokens_[at].tag == tag::namespace_;
}

void CodeBuilder::open(const CodeToken& token) {
  const bool is_brace = token.tag == '{';
  open_.push_back({.token = static_cast<uint32_t>(tokens_.size()),
                   .angles = static_cast<uint32_t>(angles_.size()),
                   .braces = (open_.empty() ? 0 : open_.back().braces) + (is_brace ? 1 : 0),
                   .is_top_level = trusts_layout_ && is_brace && follows_namespace()});
  add(token);
}

void CodeBuilder::close(const CodeToken& token) {
  tokens_[innermost()].partner = tokens_.size();
  add(token);
  tokens_.back().partner = innermost();
  angles_.resize(std::min<size_t>(angles_.size(), outer_angles()));
  open_.pop_back();
}

void CodeBuilder::close_brace(const CodeToken& token, bool is_in_first_column) {
  const uint32_t out_of_reach = floor_ == 0 ? 0 : open_[floor_ - 1].braces;
  if (open_.empty() || open_.back().braces == out_of_reach) return;
  const auto is_nested = [&] {
    return open_.back().braces > out_of_reach + 1 && !open_[open_.size() - 2].is_top_level;
  };
  while (innermost_tag() != '{' || (trusts_layout_ && is_in_first_column && is_nested())) supply_closer();
  close(token);
}

void CodeBuilder::supply_closer() {
  const CodeToken& last = tokens_.back();
  close({.begin = last.end, .end = last.end, .line = last.line, .tag = closer_of(innermost_tag())});
}

void CodeBuilder::end_statement() {
  while (trusts_layout_ && (innermost_tag() == '(' || innermost_tag() == '[') &&
         tokens_[innermost() - 1].tag != tag::loop) {
    supply_closer();
  }
  angles_.resize(outer_angles());
  if (!open_.empty()) tokens_[innermost()].holds_statements = true;
}

void CodeBuilder::begin_conditional(bool is_disabled) {
  conditionals_.push_back({innermost(), floor_, is_disabled, false});
  if (is_disabled) floor_ = open_.size();
}

void CodeBuilder::begin_next_arm() {
  if (conditionals_.empty()) return;
  end_arm();
  Conditional& conditional = conditionals_.back();
  conditional.has_unbalanced_arm |= innermost() != conditional.innermost;
  conditional.is_confined = conditional.has_unbalanced_arm;
  if (conditional.is_confined) floor_ = open_.size();
  arm_starts_ = true;
}

void CodeBuilder::end_conditional() {
  if (conditionals_.empty()) return;
  end_arm();
  conditionals_.pop_back();
  arm_starts_ = false;
}

void CodeBuilder::end_arm() {
  const Conditional& conditional = conditionals_.back();
  if (!conditional.is_confined) return;
  for (uint32_t twin = conditional.has_unbalanced_arm ? floor_ : 0; open_.size() > floor_;) {
    if (twin > 0) twins_.emplace_back(tokens_.size(), open_[--twin].token);
    supply_closer();
  }
  floor_ = conditional.outer_floor;
}

std::vector<CodeToken> CodeBuilder::finish() && {
  floor_ = 0;
  while (!open_.empty()) supply_closer();
  for (const auto& [closer, twin] : twins_) tokens_[closer].line = tokens_[tokens_[twin].partner].line;
  const CodeToken last = tokens_.back();
  tokens_.insert(tokens_.end(), end_token_count, {.begin = last.end, .end = last.end, .line = last.line});
  return std::move(tokens_);
}

}  // namespace descry::cfamily
