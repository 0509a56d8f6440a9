// [[language]]: languages that the user adds or extends.
#pragma once

#include <vector>

#include "config/table.h"
#include "lang/language.h"

namespace descry::config {

std::vector<lang::LanguageSetting> read_languages(Table& top);

}  // namespace descry::config
