#include "lang/lexer_tables.h"

#include <algorithm>
#include <bit>

#include "base/hash.h"
#include "base/text.h"
#include "base/unicode.h"

namespace descry::lang {
namespace {

// Raise this when the code of the lexer or of a source of definitions changes its answers.
constexpr uint64_t analysis_version = 1;

class Fingerprint {
 public:
  template <typename... Fields>
  void add(const Fields&... fields) {
    (add_one(fields), ...);
  }
  uint64_t value() const { return value_; }

 private:
  void add_one(std::string_view text) { value_ = hash64(text, value_); }
  template <typename Small>
  void add_one(Small number) {
    const auto byte = static_cast<char>(number);
    add_one(std::string_view(&byte, 1));
  }

  uint64_t value_ = analysis_version;
};

uint64_t fingerprint_of(const Description& language) {
  Fingerprint hash;
  hash.add(language.name, language.category, language.keywords, language.ignores_case,
           language.has_preprocessor, language.name_start, language.name_rest, language.sigils,
           language.ctags, language.patterns, language.blocks, language.parameters);
  for (const SpanRule& rule : language.spans) {
    hash.add(rule.open, rule.close, rule.kind, rule.form, rule.after, rule.after_words, rule.touching,
             rule.not_touching, rule.before, rule.not_before, rule.prefixes, rule.column, rule.escape,
             rule.multiline, rule.nests, rule.doubled, rule.parts, rule.interpolation, rule.literal_text,
             rule.sigils, rule.tag_bytes, rule.tag_end, rule.close_end);
  }
  return hash.value();
}

ByteRole role_of(char byte, const Description& description) {
  if (!is_ascii(byte)) return ByteRole::non_ascii;
  if (is_spacing(byte)) return ByteRole::spacing;
  if (is_ascii_digit(byte)) return ByteRole::digit;
  const bool starts_name = is_ascii_word(byte) || description.name_start.find(byte) != std::string_view::npos;
  return starts_name ? ByteRole::name_start : ByteRole::punctuation;
}

}  // namespace

KeywordSet::KeywordSet(const Description& description) : ignores_case_(description.ignores_case) {
  const std::vector<std::string_view> words = split(description.keywords, ' ');
  slots_.resize(std::bit_ceil(words.size() * 4 + 1));
  for (const std::string_view word : words) {
    if (word.empty() || word.size() > longest) continue;
    const uint64_t size_bit = uint64_t{1} << word.size();
    sizes_[static_cast<uint8_t>(word[0])] |= size_bit;
    if (ignores_case_ && is_ascii_letter(word[0])) sizes_[static_cast<uint8_t>(word[0] ^ 0x20)] |= size_bit;
    size_t slot = first_slot(word);
    while (!slots_[slot].empty()) slot = (slot + 1) & (slots_.size() - 1);
    slots_[slot] = word;
  }
}

size_t KeywordSet::first_slot(std::string_view word) const {
  const auto folded = [&](size_t at) { return uint32_t{static_cast<uint8_t>(word[at] | 0x20)}; };
  const uint32_t sample = folded(0) | folded(word.size() / 2) << 8 | folded(word.size() - 1) << 16 |
                          static_cast<uint32_t>(word.size()) << 24;
  return (sample * 0x9E3779B97F4A7C15 >> 40) & (slots_.size() - 1);
}

bool KeywordSet::look_up(std::string_view word) const {
  const auto same_letter = [](char left, char right) { return ascii_lower(left) == ascii_lower(right); };
  for (size_t slot = first_slot(word); !slots_[slot].empty(); slot = (slot + 1) & (slots_.size() - 1)) {
    const std::string_view keyword = slots_[slot];
    if (keyword.size() != word.size()) continue;
    if (ignores_case_ ? std::equal(word.begin(), word.end(), keyword.begin(), same_letter)
                      : keyword == word) {
      return true;
    }
  }
  return false;
}

LexerTables::LexerTables(const Description& description)
    : keywords(description), fingerprint(fingerprint_of(description)) {
  for (size_t index = 0; index < std::min(description.spans.size(), most_rules); ++index) {
    const char first = description.spans[index].open.at(0);
    uint64_t& rules = rules_opened_by[static_cast<uint8_t>(first)];
    if (rules == 0) opening_bytes += first;
    rules |= uint64_t{1} << index;
  }
  for (size_t value = 0; value < roles.size(); ++value) {
    const auto byte = static_cast<char>(value);
    roles[value] = role_of(byte, description);
    continues_name[value] = is_ascii_word(byte) || roles[value] == ByteRole::name_start ||
                            description.name_rest.find(byte) != std::string_view::npos;
  }
}

}  // namespace descry::lang
