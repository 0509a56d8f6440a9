// The lexer's first stage: comments and strings. It leaps from one byte that matters to the next.
#include <array>
#include <bit>

#include "base/unicode.h"
#include "base/vector_kernels.h"
#include "lang/lexer.h"
#include "lang/lexer_tables.h"
#include "lang/opening.h"

namespace descry::lang {
namespace {

bool is_indented(const SpanRule& rule) {
  return rule.form == Form::indented_block || rule.form == Form::indented_comment;
}

// The bytes at which reading a span's text has to stop and look.
class Stops {
 public:
  explicit Stops(const OpenSpan& span) {
    const SpanRule& rule = *span.rule;
    if (rule.form == Form::delimited) {
      add(span.tag[0]);
      add(twin_of(span.tag[0]));
    } else if (rule.form != Form::lines) {
      add_first_of(rule.close);
    }
    if (!rule.multiline || ends_with_a_line(rule)) add('\n');
    if (rule.nests) add_first_of(rule.open);
    if (span.literal) return;
    if (rule.escape != 0) add(rule.escape);
    add_first_of(rule.interpolation);
    for (const char sigil : rule.sigils) add(sigil);
  }

  static bool ends_with_a_line(const SpanRule& rule) {
    return rule.form == Form::here_document || rule.form == Form::lines || is_indented(rule);
  }
  std::string_view bytes() const { return {bytes_.data(), size_}; }

 private:
  void add(char byte) { bytes_.at(size_++) = byte; }
  void add_first_of(std::string_view text) {
    if (!text.empty()) add(text[0]);
  }

  std::array<char, 12> bytes_{};
  size_t size_ = 0;
};

class RegionFinder {
 public:
  RegionFinder(const Language& language, std::string_view text, std::vector<Token>& regions, uint32_t offset)
      : rules_(language.description().spans),
        tables_(language.tables()),
        whole_(text),
        text_(text),
        matcher_(text),
        regions_(regions),
        offset_(offset) {}

  LexerState run(std::string_view state) {
    open_ = decode(state, rules_);
    while (at_ < whole_.size()) {
      if (open_.empty()) {
        read_code();
      } else if (open_.back().brackets != 0) {
        read_interpolated_code();
      } else if (read_span(open_.back(), at_)) {
        open_.pop_back();
      }
      if (at_ == text_.size()) start_deferred_spans();
    }
    return encode(open_, rules_);
  }

 private:
  bool looking_at(std::string_view bytes, size_t at) const {
    if (bytes.size() > text_.size() - at) return false;
    for (const char byte : bytes) {
      if (text_[at++] != byte) return false;
    }
    return true;
  }
  size_t line_end(size_t at) const { return std::min(text_.find('\n', at), text_.size()); }

  void emit(size_t begin, size_t end, TokenKind kind) {
    begin = std::max(begin, emitted_);
    if (begin >= end) return;
    Token& region = regions_.emplace_back();
    region.begin = static_cast<uint32_t>(begin + offset_);
    region.end = static_cast<uint32_t>(end + offset_);
    region.kind = kind;
    emitted_ = end;
  }

  void read_code() {
    while (open_.empty()) {
      at_ = kernels_.find_any_of(text_, at_, tables_.opening_bytes);
      if (at_ == text_.size()) return;
      try_rules();
    }
  }

  // Up to the bracket that closes it, or the colon before a format, as in {width:#x}.
  void read_interpolated_code() {
    OpenSpan& span = open_.back();
    const bool has_formats = span.rule->interpolation == "{";
    const char bracket = span.rule->interpolation.ends_with('(') ? '(' : '{';
    const char byte = text_[at_];
    if (byte == '\n' && !span.rule->multiline && span.brackets == 1) {
      open_.pop_back();
    } else if (byte == bracket || (has_formats && (byte == '(' || byte == '['))) {
      span.brackets = saturated(span.brackets + 1);
      ++at_;
    } else if (byte == twin_of(bracket) ||
               (has_formats && (byte == ')' || byte == ']' || (byte == ':' && span.brackets == 1)))) {
      ++at_;
      if (--span.brackets == 0 && read_span(span, at_ - 1)) open_.pop_back();
    } else {
      try_rules();
    }
  }

  // Moves on by at least a byte.
  void try_rules() {
    for (uint64_t left = tables_.rules_opened_by[static_cast<uint8_t>(text_[at_])]; left != 0;
         left &= left - 1) {
      const SpanRule& rule = rules_[std::countr_zero(left)];
      if (!looking_at(rule.open, at_)) continue;
      if (std::optional<Opening> opening = matcher_.match(rule, at_)) {
        begin_span(*opening);
        return;
      }
    }
    ++at_;
  }

  void begin_span(Opening& opening) {
    const SpanRule& rule = *opening.span.rule;
    const bool has_room = open_.size() + deferred_.size() < most_open_spans;
    at_ = opening.end;
    if (opening.effect == Opening::Effect::none || !has_room) return;
    if (opening.effect == Opening::Effect::opens) {
      if (!read_span(opening.span, opening.begin)) open_.push_back(opening.span);
      return;
    }
    emit(opening.begin, opening.end, rule.kind);
    if (opening.effect == Opening::Effect::deferred) {
      if (deferred_.empty()) text_ = whole_.substr(0, line_end(at_) + 1);
      deferred_.push_back(opening.span);
    }
  }

  void start_deferred_spans() {
    open_.insert(open_.end(), deferred_.rbegin(), deferred_.rend());
    deferred_.clear();
    text_ = whole_;
  }

  // Reads on in a span's own text, whose region starts at `begin`. Returns whether the span has ended.
  bool read_span(OpenSpan& span, size_t begin) {
    const SpanRule& rule = *span.rule;
    const bool is_rest_of_line = rule.form == Form::fixed && rule.close.empty();
    const bool ended = is_rest_of_line ? skip_rest_of_line(rule) : skip_text(span, begin);
    emit(begin, at_, rule.kind);
    return ended;
  }

  bool skip_rest_of_line(const SpanRule& rule) {
    while (true) {
      const size_t from = at_;
      at_ = line_end(at_);
      if (at_ == text_.size()) return false;
      if (rule.escape == 0 || at_ == from || text_[at_ - 1] != rule.escape) return true;
      ++at_;
    }
  }

  bool skip_text(OpenSpan& span, size_t& begin) {
    const SpanRule& rule = *span.rule;
    const Stops stops(span);
    const bool by_lines = Stops::ends_with_a_line(rule);
    while (at_ < text_.size() && span.brackets == 0) {
      if (by_lines && (at_ == 0 || text_[at_ - 1] == '\n') && skip_last_line(span)) return true;
      at_ = kernels_.find_any_of(text_, at_, stops.bytes());
      if (at_ == text_.size()) break;
      if (text_[at_] == '\n' && !rule.multiline) return true;
      if (const size_t size = by_lines ? 0 : closing_size(span); size != 0) {
        at_ += size;
        if (is_last_closing(span)) return true;
      } else {
        skip_stop(span, begin);
      }
    }
    return false;
  }

  // At the start of a line: whether it ends the span, and if so moves past what belongs to that.
  bool skip_last_line(const OpenSpan& span) {
    const SpanRule& rule = *span.rule;
    const size_t first = std::min(text_.find_first_not_of(" \t", at_), text_.size());
    if (is_indented(rule)) {
      return first - at_ <= span.depth && first < text_.size() && text_[first] != '\n';
    }
    const std::string_view word = rule.form == Form::lines ? rule.close : span.tag;
    if (word.empty() || !looking_at(word, first)) return false;
    const size_t end = first + word.size();
    // `close` holds what else may follow a here-document's last word.
    const bool stands_alone =
        end == text_.size() || text_[end] == '\n' || rule.close.find(text_[end]) != std::string_view::npos;
    if (rule.form == Form::here_document && !stands_alone) return false;
    at_ = rule.form == Form::lines && rule.kind == TokenKind::comment ? line_end(end) : end;
    return true;
  }

  size_t closing_size(const OpenSpan& span) const {
    const SpanRule& rule = *span.rule;
    if (rule.form == Form::delimited) return text_[at_] == twin_of(span.tag[0]) ? 1 : 0;
    size_t at = at_;
    for (const std::string_view piece : {rule.close, span.tag, rule.close_end}) {
      if (!looking_at(piece, at)) return 0;
      at += piece.size();
    }
    return at - at_;
  }

  // Just after a closing.
  bool is_last_closing(OpenSpan& span) {
    const SpanRule& rule = *span.rule;
    if (span.depth != 0) {
      --span.depth;
      return false;
    }
    if (rule.doubled && looking_at(rule.close, at_)) {
      at_ += rule.close.size();
      return false;
    }
    if (span.parts == 1) return true;
    --span.parts;
    if (twin_of(span.tag[0]) == span.tag[0]) return false;
    if (!looking_at(span.tag, at_)) return true;
    ++at_;
    return false;
  }

  // Moves past a stop that does not close the span.
  void skip_stop(OpenSpan& span, size_t& begin) {
    const SpanRule& rule = *span.rule;
    const char byte = text_[at_];
    const std::string_view inner = rule.form == Form::delimited ? span.tag : rule.nests ? rule.open : "";
    if (!inner.empty() && looking_at(inner, at_)) {
      span.depth = saturated(span.depth + 1);
      at_ += inner.size();
    } else if (span.literal) {
      ++at_;
    } else if (!rule.literal_text.empty() && looking_at(rule.literal_text, at_)) {
      at_ += rule.literal_text.size();
    } else if (!rule.interpolation.empty() && looking_at(rule.interpolation, at_)) {
      at_ += rule.interpolation.size();
      span.brackets = 1;
    } else if (byte == rule.escape) {
      at_ = std::min(at_ + 2, text_.size());
    } else {
      ++at_;
      if (rule.sigils.find(byte) != std::string_view::npos) skip_variable(rule, begin);
    }
  }

  // After a sigil: leaves the name of $name or ${name} out of the region.
  void skip_variable(const SpanRule& rule, size_t& begin) {
    size_t end = looking_at("{", at_) ? at_ + 1 : at_;
    if (end == text_.size() || !is_ascii_word(text_[end]) || is_ascii_digit(text_[end])) return;
    emit(begin, end, rule.kind);
    while (end < text_.size() && is_ascii_word(text_[end])) ++end;
    begin = at_ = end;
  }

  const VectorKernels& kernels_ = vector_kernels();
  std::span<const SpanRule> rules_;
  const LexerTables& tables_;
  std::string_view whole_;
  std::string_view text_;  // Stops with the current line while spans are deferred to the next.
  OpeningMatcher matcher_;
  std::vector<Token>& regions_;
  uint32_t offset_;
  size_t at_ = 0;
  size_t emitted_ = 0;
  std::vector<OpenSpan> open_;
  std::vector<OpenSpan> deferred_;
};

}  // namespace

void find_regions(const Language& language, std::string_view text, LexerState& state,
                  std::vector<Token>& regions, uint32_t offset) {
  state = RegionFinder(language, text, regions, offset).run(state);
}

}  // namespace descry::lang
