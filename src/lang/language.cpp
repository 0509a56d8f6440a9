#include "lang/language.h"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <unordered_map>

#include "base/text.h"
#include "base/unicode.h"
#include "lang/configured.h"
#include "lang/guess.h"
#include "lang/lexer_tables.h"
#include "lang/table/table.h"
#include "lang/word_list.h"

namespace descry::lang {
namespace {

class LanguagesByWord {
 public:
  // A later language takes a word from an earlier one.
  void add(std::string_view word, const Language& language) { languages_[word] = &language; }
  void add_list(std::string_view list, const Language& language) {
    for (const std::string_view word : split(list, ' ')) add(word, language);
  }
  const Language* find(std::string_view word) const {
    const auto found = languages_.find(word);
    return found == languages_.end() ? nullptr : found->second;
  }
  // "a.b.c" tries "b.c", then "c".
  const Language* find_ending(std::string_view file_name) const {
    if (languages_.empty()) return nullptr;
    for (size_t dot = file_name.find('.'); dot != std::string_view::npos;
         dot = file_name.find('.', dot + 1)) {
      if (const Language* language = find(file_name.substr(dot + 1))) return language;
    }
    return nullptr;
  }

 private:
  std::unordered_map<std::string_view, const Language*> languages_;
};

struct FileTriggers {
  LanguagesByWord file_names;
  LanguagesByWord extensions;
  LanguagesByWord prefixes;
  LanguagesByWord interpreters;
};

bool is_called(const Description& description, std::string_view folded_name) {
  return description.name == folded_name || is_listed(description.aliases, folded_name);
}

std::string_view stem_of(std::string_view file_name) { return file_name.substr(0, file_name.rfind('.')); }

std::string_view extension_of(std::string_view file_name) {
  const size_t dot = file_name.rfind('.');
  return dot == std::string_view::npos ? std::string_view() : file_name.substr(dot + 1);
}

}  // namespace

Language::~Language() { delete tables_.load(); }

const LexerTables& Language::tables() const {
  const LexerTables* tables = tables_.load(std::memory_order_acquire);
  if (tables != nullptr) return *tables;
  auto built = std::make_unique<const LexerTables>(description_);
  return tables_.compare_exchange_strong(tables, built.get()) ? *built.release() : *tables;
}

bool Language::is_keyword(std::string_view word) const {
  return !word.empty() && tables().keywords.contains(word);
}

uint64_t Language::fingerprint() const { return tables().fingerprint; }

struct Languages::State {
  std::deque<ConfiguredDescription> configured;
  std::deque<Language> languages;
  LanguagesByWord by_name;
  std::vector<const Language*> by_title;
  FileTriggers users;

  // Only detection needs these.
  const FileTriggers& built_in() const {
    std::call_once(built_in_once_, [this] {
      for (const Language& language : languages) {
        const Description& description = language.description();
        built_in_.file_names.add_list(description.file_names, language);
        built_in_.extensions.add_list(description.extensions, language);
        built_in_.prefixes.add_list(description.prefixes, language);
        built_in_.interpreters.add_list(description.interpreters, language);
      }
    });
    return built_in_;
  }

  const Language* by_file_name(std::string_view name, std::string_view text) const {
    const FileTriggers& triggers = built_in();
    if (const Language* language = triggers.file_names.find(name)) return language;
    const std::string_view extension = extension_of(name);
    if (const Language* language = by_name.find(guess_for_extension(extension, text))) return language;
    if (const Language* language = triggers.extensions.find(extension)) return language;
    if (const Language* language = triggers.prefixes.find(name.substr(0, name.find('.')))) return language;
    // A template such as config.h.in is in the language of what it makes.
    const std::string_view made = stem_of(name);
    return extension == "in" && !made.ends_with(".in") ? by_file_name(made, text) : nullptr;
  }

 private:
  mutable std::once_flag built_in_once_;
  mutable FileTriggers built_in_;
};

Languages::Languages(const std::vector<LanguageSetting>& settings) {
  auto state = std::make_shared<State>();
  std::vector<const Description*> descriptions = table::all();
  for (const LanguageSetting& setting : settings) {
    const std::string name = fold_case(setting.name);
    auto known = std::find_if(descriptions.begin(), descriptions.end(),
                              [&](const Description* description) { return is_called(*description, name); });
    if (known == descriptions.end()) known = descriptions.insert(known, nullptr);
    *known = &state->configured.emplace_back(setting, *known).get();
  }
  for (const Description* description : descriptions) {
    state->by_name.add(description->name, state->languages.emplace_back(*description));
  }
  for (const ConfiguredDescription& configured : state->configured) {
    const Language& language = *state->by_name.find(configured.get().name);
    for (const std::string& name : configured.setting().file_names) {
      if (name.ends_with(".*")) {
        state->users.prefixes.add(stem_of(name), language);
      } else {
        state->users.file_names.add(name, language);
      }
    }
    for (const std::string& ending : configured.setting().extensions)
      state->users.extensions.add(ending, language);
  }
  std::multimap<std::string, const Language*> titles;
  for (const Language& language : state->languages) titles.emplace(fold_case(language.title()), &language);
  for (const auto& [title, language] : titles) state->by_title.push_back(language);
  state_ = std::move(state);
}

std::vector<const Language*> Languages::all() const {
  std::vector<const Language*> languages;
  languages.reserve(state_->languages.size());
  for (const Language& language : state_->languages) languages.push_back(&language);
  std::sort(languages.begin(), languages.end(),
            [](const Language* left, const Language* right) { return left->name() < right->name(); });
  return languages;
}

std::span<const Language* const> Languages::by_title() const { return state_->by_title; }

const Language* Languages::find(std::string_view name) const {
  if (const Language* language = state_->by_name.find(name)) return language;
  const std::string folded = fold_case(name);
  for (const Language& language : state_->languages) {
    if (is_called(language.description(), folded)) return &language;
  }
  return nullptr;
}

const Language& Languages::named(std::string_view name) const {
  const Language* language = find(name);
  return language != nullptr ? *language : *find("plain");
}

const Language& Languages::detect(std::string_view path, std::string_view text) const {
  const std::string name = fold_case(file_name_of(path));
  if (const Language* language = state_->users.file_names.find(name)) return *language;
  if (const Language* language = state_->users.prefixes.find(stem_of(name))) return *language;
  if (const Language* language = state_->users.extensions.find_ending(name)) return *language;

  const std::string_view interpreter = interpreter_of(text);
  // A script called `build` is not Bazel's BUILD.
  if (interpreter.empty() || name.find('.') != std::string::npos) {
    if (const Language* language = state_->by_file_name(name, text)) return *language;
  }
  if (!interpreter.empty()) {
    const Language* language = state_->built_in().interpreters.find(interpreter);
    return language != nullptr ? *language : named("sh");
  }
  const std::string_view guess = guess_from_text(path, text);
  return named(guess.empty() ? "plain" : guess);
}

bool Languages::type_includes(const Language& type, std::string_view language_name,
                              std::string_view path) const {
  if (type.name() == language_name) return true;
  if (type.name() == "c") return path.ends_with(".h");
  return is_listed(type.description().includes, language_name);
}

}  // namespace descry::lang
