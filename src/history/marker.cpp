#include "history/marker.h"

#include <algorithm>

#include "base/unicode.h"
#include "syntax/wanted_terms.h"

namespace descry::history {

Marker::Marker(const syntax::Query& query) {
  for (const syntax::Term* term : wanted_terms(query, syntax::Field::hist)) terms_.push_back(term->value);
}

std::vector<Range> Marker::marks_in(std::string_view text) const {
  std::vector<Range> marks;
  for (uint32_t at = 0; at < text.size(); ++at) {
    if (is_continuation(text[at]) || !is_word_boundary(text, at)) continue;
    const auto term = std::find_if(terms_.begin(), terms_.end(), [&](const std::string& wanted) {
      return !wanted.empty() && wanted.size() <= text.size() - at &&
             fold_case(text.substr(at, wanted.size())) == fold_case(wanted) &&
             is_word_boundary(text, at + wanted.size());
    });
    if (term == terms_.end()) continue;
    marks.push_back({at, static_cast<uint32_t>(at + term->size())});
    at = marks.back().end - 1;
  }
  return marks;
}

}  // namespace descry::history
