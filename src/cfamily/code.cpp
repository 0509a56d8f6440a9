#include "cfamily/code.h"

#include <algorithm>
#include <optional>

#include "base/unicode.h"

namespace descry::cfamily {
namespace {

using lang::TokenKind;

// Feeds the lexer's tokens to a builder, and reads the directives among them.
class Scanner {
 public:
  Scanner(const TokenStream& tokens, Dialect dialect, CodeBuilder& builder,
          std::vector<lang::Definition>& macros)
      : text_(tokens.text()), tokens_(tokens), dialect_(dialect), builder_(&builder), macros_(&macros) {}

  void run() {
    line_end_ = text_.find('\n');
    uint32_t last_code_line = 0;
    while (tokens_.has_next()) {
      const lang::Token token = tokens_.take();
      if (token.kind == TokenKind::comment) continue;
      advance_to(token.begin);
      if (text_[token.begin] == '#' && line_ != last_code_line && token.kind == TokenKind::punctuation) {
        read_directive();
      } else {
        last_code_line = line_;
        add(token);
      }
    }
  }

 private:
  std::string_view text_of(const lang::Token& token) const { return Range{token.begin, token.end}.of(text_); }

  void advance_to(size_t offset) {
    for (; line_end_ < offset; ++line_) line_end_ = text_.find('\n', line_end_ + 1);
  }

  void add(const lang::Token& token) {
    CodeToken code{.begin = token.begin, .end = token.end, .line = line_};
    switch (token.kind) {
      case TokenKind::identifier:
      case TokenKind::keyword:
        code.tag =
            is_ascii_upper(text_[token.begin]) ? Tag{tag::name} : tag_of_word(text_of(token), dialect_);
        return builder_->add(code);
      case TokenKind::punctuation: return add_punctuation(code);
      default:
        code.tag = token.kind == TokenKind::number ? tag::number : tag::string;
        return builder_->add_literal(code);
    }
  }

  void add_punctuation(CodeToken& code) {
    const char first = text_[code.begin];
    if (first == '\\' || !is_ascii(first) || is_spacing(first)) return;
    code.tag = first;
    const bool touches_next = tokens_.has_next() && tokens_.peek().begin == code.end &&
                              tokens_.peek().kind == TokenKind::punctuation;
    if (const Tag joined = touches_next ? join(first, text_[code.end]) : Tag{tag::end}; joined != tag::end) {
      code.tag = joined;
      do {
        code.end = tokens_.take().end;
      } while (joined == tag::ellipsis && tokens_.has_next() && text_[tokens_.peek().begin] == '.');
    }
    builder_->add_punctuation(code, first == '}' && code.begin > 0 && text_[code.begin - 1] == '\n');
  }

  // `>>` stays two tokens, as it may close two lists of template arguments.
  static Tag join(char first, char second) {
    switch (first) {
      case ':': return second == ':' ? tag::scope : tag::end;
      case '.': return second == '.' ? tag::ellipsis : tag::end;
      case '-':
        if (second == '>') return tag::arrow;
        break;
      case '&':
        if (second == '&') return tag::logical_and;
        break;
      case '<':
        if (second == '<') return tag::other_operator;
        break;
      case '=':
      case '!':
      case '>':
      case '+':
      case '*':
      case '/':
      case '%':
      case '|':
      case '^': break;
      default: return tag::end;
    }
    return second == '=' ? tag::other_operator : tag::end;
  }

  bool line_is_spliced() const {
    const size_t last = text_.find_last_not_of(" \t\r", line_end_ - 1);
    return text_[last] == '\\';
  }

  // The directive's next token that is not a comment or a splice; none at its end.
  std::optional<lang::Token> next_in_directive() {
    while (tokens_.has_next()) {
      const lang::Token token = tokens_.peek();
      while (line_end_ < token.begin) {
        if (!line_is_spliced()) return std::nullopt;
        advance_to(line_end_ + 1);
      }
      tokens_.take();
      advance_to(token.end - 1);
      if (token.kind != TokenKind::comment && text_[token.begin] != '\\') return token;
    }
    return std::nullopt;
  }

  void read_directive() {
    const std::optional<lang::Token> command = next_in_directive();
    if (!command) return;
    const std::string_view word = text_of(*command);
    std::optional<lang::Token> operand = next_in_directive();
    if (word.starts_with("if")) {
      builder_->begin_conditional(operand && text_of(*operand) == "0");
    } else if (word == "else" || word.starts_with("elif")) {
      builder_->begin_next_arm();
    } else if (word == "endif") {
      builder_->end_conditional();
    } else if (word == "define" && operand &&
               (operand->kind == TokenKind::identifier || operand->kind == TokenKind::keyword)) {
      return read_macro(*operand);
    }
    while (operand) operand = next_in_directive();
  }

  void read_macro(const lang::Token& name) {
    lang::Definition macro{
        std::string(text_of(name)), lang::Kind::macro, {name.begin, name.end}, line_, line_};
    bool is_in_parameters = text_.substr(name.end).starts_with('(');
    while (const std::optional<lang::Token> token = next_in_directive()) {
      macro.end_line = line_;
      if (!is_in_parameters) continue;
      if (macro.signature.ends_with(',')) macro.signature += ' ';
      macro.signature += text_of(*token);
      is_in_parameters = !macro.signature.ends_with(')') && macro.signature.size() < max_signature_size;
    }
    macros_->push_back(std::move(macro));
  }

  std::string_view text_;
  TokenStream tokens_;
  Dialect dialect_;
  CodeBuilder* builder_;
  std::vector<lang::Definition>* macros_;
  size_t line_end_ = 0;
  uint32_t line_ = 1;
};

}  // namespace

Code::Code(const TokenStream& tokens, Dialect dialect, std::vector<lang::Definition>& macros)
    : text_(tokens.text()), dialect_(dialect) {
  constexpr size_t bytes_per_token = 4;
  const size_t earlier_macros = macros.size();
  for (const bool trusts_layout : {false, true}) {
    macros.resize(earlier_macros);
    CodeBuilder builder(text_.size() / bytes_per_token, trusts_layout);
    Scanner(tokens, dialect, builder, macros).run();
    if (!builder.is_balanced() && !trusts_layout) continue;
    tokens_ = std::move(builder).finish();
    return;
  }
}

Index Code::item_end(Index at) const {
  while (tag(at) != ',' && !is_closer(tag(at))) at = next(at);
  return at;
}

std::string Code::spelling(Index begin, Index end) const {
  std::string spelled;
  if (begin >= end) return spelled;
  spelled.reserve(std::min<size_t>(tokens_[end - 1].end - tokens_[begin].begin, max_signature_size));
  for (Index at = begin; at < end && spelled.size() < max_signature_size; ++at) {
    const bool has_gap = at > begin && tokens_[at].begin != tokens_[at - 1].end;
    if (has_gap && tag(at - 1) != '(' && tag(at) != ')' && tag(at) != ',') spelled += ' ';
    const std::string_view piece = text(at);
    const bool is_literal = tag(at) == tag::string || tag(at) == tag::number || tag(at) == tag::ellipsis;
    spelled += is_literal ? piece.substr(0, piece.substr(0, max_signature_size).find('\n')) : piece;
  }
  return spelled;
}

}  // namespace descry::cfamily
