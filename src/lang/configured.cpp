#include "lang/configured.h"

#include <algorithm>
#include <tuple>

#include "base/unicode.h"

namespace descry::lang {
namespace {

std::vector<SpanRule> rules_of(const LanguageSetting& setting) {
  std::vector<SpanRule> rules;
  rules.reserve(setting.line_comments.size());
  for (const std::string& open : setting.line_comments) rules.push_back(line_comment(open));
  for (const auto& [open, close] : setting.block_comments) rules.push_back(block_comment(open, close));
  for (const auto& [open, close] : setting.strings) rules.push_back(quoted(open, close));
  for (const auto& [open, close] : setting.multiline_strings)
    rules.push_back(quoted(open, close).over_lines());
  // So that `"""` is tried before `"`.
  std::sort(rules.begin(), rules.end(), [](const SpanRule& left, const SpanRule& right) {
    return std::tuple(right.open.size(), left.kind, left.multiline, left.close) <
           std::tuple(left.open.size(), right.kind, right.multiline, right.close);
  });
  return rules;
}

}  // namespace

ConfiguredDescription::ConfiguredDescription(LanguageSetting setting, const Description* known)
    : setting_(std::move(setting)), spans_(rules_of(setting_)) {
  setting_.name = fold_case(setting_.name);
  for (std::string& name : setting_.file_names) name = fold_case(name);
  for (std::string& extension : setting_.extensions) {
    extension = fold_case(std::string_view(extension).substr(extension.starts_with('.') ? 1 : 0));
  }

  description_ = known != nullptr ? *known : Description{.name = setting_.name, .title = setting_.name};
  if (!setting_.title.empty()) description_.title = setting_.title;
  if (!setting_.ctags.empty()) description_.ctags = setting_.ctags;
  spans_.insert(spans_.end(), description_.spans.begin(), description_.spans.end());
  description_.spans = spans_;
  keywords_ = description_.keywords;
  for (const std::string& keyword : setting_.keywords) keywords_ += " " + keyword;
  description_.keywords = keywords_;
}

}  // namespace descry::lang
