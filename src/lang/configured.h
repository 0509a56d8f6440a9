// A description made from the user's setting.
#pragma once

#include <string>
#include <vector>

#include "lang/language.h"

namespace descry::lang {

// Owns the text that its description points to, so it stays where it is.
class ConfiguredDescription {
 public:
  // Adds the setting to `known`, or starts afresh if that is null.
  ConfiguredDescription(LanguageSetting setting, const Description* known);
  ConfiguredDescription(const ConfiguredDescription&) = delete;
  ConfiguredDescription& operator=(const ConfiguredDescription&) = delete;

  const Description& get() const { return description_; }
  const LanguageSetting& setting() const { return setting_; }

 private:
  LanguageSetting setting_;
  std::vector<SpanRule> spans_;
  std::string keywords_;
  Description description_;
};

}  // namespace descry::lang
