// One indexed file, decoded by the block and tokenized by the passage, so that a question costs only the text
// near it.
// Nothing here is thread-safe, and cursors and entities live as long as their file.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "exact/overlay.h"
#include "lang/lexer.h"
#include "navigation/navigation.h"
#include "navigation/signature.h"
#include "service/files.h"

namespace descry::navigation {

class SourceFile;

// A block's text and notes. Reusable, to look at many blocks without keeping them.
struct DecodedBlock {
  void load(const store::Segment& segment, store::BlockId id);

  store::BlockBuffer buffer;
  std::string_view text;
  std::string_view lexer_state;
  std::vector<store::BlockDefinition> definitions;
  uint32_t offset = 0;  // In the file's text.
  uint32_t first_line = 1;
};

// The tokens that begin in a few lines of a block, or in a part of a long line.
struct Passage {
  SourceFile* file = nullptr;
  const char* block_text = nullptr;
  uint32_t block = 0;
  uint32_t number = 0;  // Within the block.
  std::vector<lang::Token> tokens;
};

// A block that its file keeps. The lists are filled when they are first needed.
struct KeptBlock {
  DecodedBlock decoded;
  std::vector<uint32_t> line_starts;
  std::vector<lang::Token> regions;
  uint32_t lexed_size = 0;       // How far `regions` go.
  lang::LexerState lexer_state;  // There.
  std::vector<uint32_t> passage_starts;
  std::vector<std::unique_ptr<Passage>> passages;
};

// At a token, or past either end of the file. Comments are left out; `::`, `->` and `?.` are one token each.
class Cursor {
 public:
  Cursor() = default;
  Cursor(const Passage& passage, const lang::Token& token) : passage_(&passage), token_(&token) {}

  explicit operator bool() const { return token_ != nullptr; }
  bool operator==(const Cursor&) const = default;
  Cursor next() const {
    return token_ != nullptr && token_ != &passage_->tokens.back() ? Cursor(*passage_, token_[1])
                                                                   : first_of_next_passage();
  }
  Cursor previous() const {
    return token_ != nullptr && token_ != passage_->tokens.data() ? Cursor(*passage_, token_[-1])
                                                                  : last_of_previous_passage();
  }
  // The bracket that pairs with this one, `<` and `>` included; none if that is far away.
  Cursor partner() const;

  // Empty past an end.
  std::string_view text() const {
    if (token_ == nullptr) return {};
    return {passage_->block_text + token_->begin, token_->end - token_->begin};
  }
  bool is(std::string_view spelling) const { return text() == spelling; }
  // Whether it is one of these characters.
  bool is_any(std::string_view characters) const {
    return is(lang::TokenKind::punctuation) && text().size() == 1 &&
           std::find(characters.begin(), characters.end(), text().front()) != characters.end();
  }
  bool is(lang::TokenKind kind) const { return token_ != nullptr && token_->kind == kind; }
  bool is_name() const { return is(lang::TokenKind::identifier); }
  bool is_word() const { return is_name() || is(lang::TokenKind::keyword); }

  SourceFile& file() const { return *passage_->file; }
  uint32_t block() const { return passage_ == nullptr ? 0 : passage_->block; }
  const lang::Token& token() const { return *token_; }  // In the block's text.
  uint32_t line() const;

 private:
  Cursor first_of_next_passage() const;
  Cursor last_of_previous_passage() const;

  const Passage* passage_ = nullptr;
  const lang::Token* token_ = nullptr;
};

// A definition or declaration, in the block that holds its name.
struct Entity {
  SourceFile* file = nullptr;
  uint32_t block = 0;
  const store::BlockDefinition* definition = nullptr;

  explicit operator bool() const { return definition != nullptr; }
  bool operator==(const Entity&) const = default;
  const store::BlockDefinition* operator->() const { return definition; }
  bool spans(uint32_t line) const { return definition->line <= line && line <= definition->end_line; }
  Cursor cursor() const;
  const Parameters& parameters() const;
  // Orders entities by path and place.
  std::tuple<store::DocumentId, uint32_t, uint32_t> position() const;
};

class SourceFile {
 public:
  SourceFile(const service::Session& session, store::DocumentId id, const exact::Overlay* overlay = nullptr);

  store::DocumentId id() const { return file_.id(); }
  std::string_view path() const { return file_.path(); }
  const store::Document& document() const { return file_.document(); }
  const lang::Language& language() const { return *language_; }
  bool is_c_family() const { return is_c_family_; }
  uint32_t block_count() const { return block_count_; }

  const DecodedBlock& block(uint32_t number) { return load(number).decoded; }
  // The file must have a block.
  uint32_t block_of_line(uint32_t line) const;
  // The comments, strings and includes, at least through an offset; cheaper than all the tokens.
  const std::vector<lang::Token>& regions(uint32_t number, uint32_t through = UINT32_MAX);
  uint32_t line_at(uint32_t number, uint32_t offset);

  // The token that covers a place, if any.
  Cursor cursor_at(uint32_t line, uint32_t column);
  // Likewise, by its offset in the file's text.
  Cursor cursor_at(uint32_t offset);
  // The first token from an offset in a block on.
  Cursor cursor_from(uint32_t number, uint32_t offset);
  // The first token from a passage on, and the last one before it.
  Cursor first_from(uint32_t number, uint32_t passage);
  Cursor last_before(uint32_t number, uint32_t passage);
  // What is defined by the token.
  Entity defined_at(const Cursor& cursor);
  // Likewise by a part of a block's text, without tokenizing it, and leaving out what only a compiler saw.
  Entity noted_at(uint32_t number, Range place);
  // The functions, types, namespaces and other definitions round a line, innermost first.
  std::vector<Entity> enclosing(uint32_t line);
  // The innermost function or macro.
  Entity function_at(uint32_t line);
  // Likewise, and cheaper, but it may lack its place and signature. Null if there is none.
  const store::BlockDefinition* function_round(uint32_t line);

  // What a compiler said of the names, if the file is still as it saw it.
  std::span<const exact::Occurrence> exact();
  // Those at an offset in a block, definitions first.
  std::span<const exact::Occurrence> exact_at(uint32_t number, uint32_t offset);

  Use use_at(uint32_t number, Range place);
  const Parameters& parameters_of(const store::BlockDefinition& own);

 private:
  KeptBlock& load(uint32_t number);
  const std::vector<uint32_t>& passage_starts(uint32_t number);
  const Passage& passage(uint32_t number, uint32_t passage_number);
  // The entity for a definition as a block's notes have it, which may be one that began earlier.
  Entity entity_for(uint32_t number, const store::BlockDefinition& definition);
  const std::vector<uint32_t>& line_starts(uint32_t number);

  uint32_t last_block_that(const std::function<bool(const store::BlockPlace&)>& starts_in_time) const;
  Entity defined_by_compiler(const Cursor& cursor);

  service::File file_;
  const store::View* view_;
  const exact::Overlay* overlay_;
  std::optional<std::span<const exact::Occurrence>> exact_;
  std::map<const exact::Occurrence*, store::BlockDefinition> compiler_definitions_;
  std::map<const store::BlockDefinition*, Parameters> parameters_;
  const lang::Language* language_;
  bool is_c_family_;
  const store::Segment* segment_ = nullptr;
  store::BlockId first_block_ = 0;
  uint32_t block_count_ = 0;
  std::vector<std::unique_ptr<KeptBlock>> blocks_;
};

std::string qualified_name(std::string_view container, std::string_view name);
Symbol to_symbol(const Entity& entity, std::string_view revision);

}  // namespace descry::navigation
