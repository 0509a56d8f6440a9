#include "base/literal_finder.h"

#include <algorithm>
#include <cstring>

#include "base/unicode.h"

namespace descry {

size_t rarity(char byte) {
  constexpr std::string_view commonest_first = " e\nt0irans_o,c1l.dmp)(u2f;-/:vxE3C4=TgA%SIhR*b6\"NL8DMy";
  return std::min(commonest_first.find(byte), commonest_first.size());
}

LiteralFinder::LiteralFinder(std::string_view needle, AsciiCase letter_case)
    : needle_(needle), case_(letter_case) {
  if (needle_.empty()) return;
  if (case_ == AsciiCase::ignored)
    std::transform(needle_.begin(), needle_.end(), needle_.begin(), ascii_lower);

  const auto best_probe = [&](auto&& score) {
    uint32_t best = 0;
    for (uint32_t at = 1; at < needle_.size(); ++at) {
      if (score(at) > score(best)) best = at;
    }
    const bool has_two_cases = case_ == AsciiCase::ignored && needle_[best] >= 'a' && needle_[best] <= 'z';
    return ProbeByte{best, static_cast<uint8_t>(needle_[best]),
                     static_cast<uint8_t>(has_two_cases ? 0x20 : 0)};
  };
  rarest_ = best_probe([&](uint32_t at) { return rarity(needle_[at]); });
  second_rarest_ = best_probe([&](uint32_t at) -> size_t {
    if (at == rarest_.offset) return 0;
    return needle_[at] == needle_[rarest_.offset] ? 1 : 2 + rarity(needle_[at]);
  });
}

size_t LiteralFinder::find(std::string_view text, size_t from) const {
  if (text.size() < needle_.size() || from > text.size() - needle_.size()) return std::string_view::npos;
  if (needle_.empty()) return from;
  const size_t end = text.size() - needle_.size() + 1;
  for (; (from = kernels_->find_probes(text.data(), from, end, rarest_, second_rarest_)) < end; ++from) {
    const char* start = text.data() + from;
    const bool same = case_ == AsciiCase::exact
                          ? std::memcmp(start, needle_.data(), needle_.size()) == 0
                          : std::equal(needle_.begin(), needle_.end(), start,
                                       [](char wanted, char found) { return wanted == ascii_lower(found); });
    if (same) return from;
  }
  return std::string_view::npos;
}

}  // namespace descry
