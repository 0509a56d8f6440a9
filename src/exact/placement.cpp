#include "exact/placement.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/unicode.h"
#include "scip/symbol.h"

namespace descry::exact {
namespace {

using lang::Kind;
using scip::Encoding;
using scip::Suffix;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view renaming = " as ";

uint32_t width_of(Character character, Encoding encoding) {
  if (encoding == Encoding::utf8) return character.size;
  return encoding == Encoding::utf16 && character.code > 0xFFFF ? 2 : 1;
}

// Turns lines and columns into offsets. It only moves forward, so that a long line is read once.
class Walker {
 public:
  // `first_column` is what a byte order mark adds to the first line's columns.
  Walker(std::string_view text, Encoding encoding, uint32_t first_column)
      : text_(text), encoding_(encoding), column_(first_column) {}

  size_t offset() const { return offset_; }

  // False if the text has no such place.
  bool move_to(uint32_t line, uint32_t column) {
    for (; line_ < line; ++line_, column_ = 0) {
      offset_ = text_.find('\n', offset_) + 1;
      if (offset_ == 0) return false;
    }
    while (column_ < column && offset_ < text_.size() && text_[offset_] != '\n') {
      const Character character = character_at(text_, offset_);
      offset_ += character.size;
      column_ += width_of(character, encoding_);
    }
    return column_ == column;
  }

 private:
  std::string_view text_;
  Encoding encoding_;
  size_t offset_ = 0;
  uint32_t line_ = 0;
  uint32_t column_;
};

Kind kind_of(Suffix suffix) {
  constexpr std::array kinds{Kind::namespace_, Kind::class_,   Kind::variable, Kind::member,
                             Kind::macro,      Kind::function, Kind::local,    Kind::argument};
  return kinds.at(static_cast<size_t>(suffix));
}

Role role_of(const scip::Occurrence& occurrence) {
  if ((occurrence.roles & scip::declaration_role) != 0) return Role::declaration;
  return (occurrence.roles & scip::definition_role) != 0 ? Role::definition : Role::use;
}

// Tools label some names, as in "<get>size", and number others, as in "size0:".
bool spells(const scip::Descriptor& descriptor, std::string_view written) {
  std::string_view name = descriptor.name;
  if (name.starts_with('<')) name.remove_prefix(name.find('>') + 1);
  if (descriptor.suffix != Suffix::meta || !name.starts_with(written)) return name == written;
  return std::all_of(name.begin() + written.size(), name.end(), is_ascii_digit);
}

// One way to read a document's columns.
class Attempt {
 public:
  explicit Attempt(std::string_view text) : text_(text) {}

  // Returns whether the occurrences, which are in order, fit the text.
  bool place(const std::vector<scip::Occurrence>& occurrences, Walker walker) {
    for (const scip::Occurrence& occurrence : occurrences) {
      const std::optional<scip::Descriptor> descriptor = scip::last_descriptor(occurrence.symbol);
      if (!descriptor && !scip::is_local(occurrence.symbol)) continue;
      if (!walker.move_to(occurrence.line, occurrence.begin)) return false;
      Walker end = walker;
      const bool is_whole = end.move_to(occurrence.line, occurrence.end) &&
                            !is_spacing(text_[walker.offset()]) && is_word_boundary(text_, walker.offset()) &&
                            is_word_boundary(text_, end.offset());
      // A module's range may be a path, or a part of one.
      const bool is_module =
          descriptor && (descriptor->suffix == Suffix::namespace_ || descriptor->name == "__init__");
      if (!is_whole && !is_module) return false;
      const Range place{static_cast<uint32_t>(walker.offset()), static_cast<uint32_t>(end.offset())};
      const bool is_kept = is_whole && (descriptor ? add_global(occurrence, *descriptor, place)
                                                   : add_local(occurrence, place));
      if (!is_kept && !is_module) misspelled_.insert(place.begin);
    }
    // All that a macro expands to shares the macro's place.
    for (const PlacedName& name : names_) misspelled_.erase(name.offset);
    return misspelled_.size() <= names_.size();
  }

  std::vector<PlacedName>& names() { return names_; }

 private:
  bool add_global(const scip::Occurrence& occurrence, const scip::Descriptor& descriptor, Range place) {
    PlacedName name{place.begin, role_of(occurrence), kind_of(descriptor.suffix), occurrence.symbol};
    if (spells(descriptor, place.of(text_))) {
      names_.push_back(name);
      return true;
    }
    // scip-python gives one range to all of "name as alias".
    if (const size_t size = place.of(text_).find(renaming); size != std::string_view::npos) {
      const uint32_t alias = place.begin + size + renaming.size();
      if (!spells(descriptor, text_.substr(place.begin, size)) || alias == place.end) return false;
      names_.push_back(name);
      return add_alias(name, {alias, place.end});
    }
    // A constructor without a name of its own, such as "<init>", is called by its class's.
    const std::optional<scip::Descriptor> owner =
        descriptor.name.ends_with('>') ? scip::last_descriptor(descriptor.owner) : std::nullopt;
    if (owner && owner->name == place.of(text_) && name.role == Role::use) {
      names_.push_back({place.begin, Role::use, Kind::class_, descriptor.owner});
      return true;
    }
    return add_alias(name, place);
  }

  bool add_local(const scip::Occurrence& occurrence, Range place) {
    const PlacedName name{place.begin, role_of(occurrence), Kind::local, occurrence.symbol};
    if (local_names_.try_emplace(occurrence.symbol, place.of(text_)).first->second != place.of(text_))
      return add_alias(name, place);
    names_.push_back(name);
    return true;
  }

  // Another spelling is believed once the file has introduced it, with `as`.
  bool add_alias(PlacedName name, Range place) {
    const std::pair alias(name.symbol, place.of(text_));
    if (text_.substr(0, place.begin).ends_with(renaming)) aliases_.insert(alias);
    if (!aliases_.contains(alias)) return false;
    name.role = Role::stray_use;
    names_.push_back(name);
    return true;
  }

  std::string_view text_;
  std::vector<PlacedName> names_;
  std::set<uint32_t> misspelled_;
  std::map<std::string_view, std::string_view> local_names_;
  std::set<std::pair<std::string_view, std::string_view>> aliases_;
};

bool have_same_lines(std::string_view given, std::string_view text) {
  if (given.starts_with(byte_order_mark)) given.remove_prefix(byte_order_mark.size());
  const std::vector<std::string_view> theirs = split_lines(given);
  const std::vector<std::string_view> ours = split_lines(text);
  return std::equal(theirs.begin(), theirs.end(), ours.begin(), ours.end(), [](auto line, auto own) {
    return line == own || (line.ends_with('\r') && line.substr(0, line.size() - 1) == own);
  });
}

// Many tools do not say what their columns count, and those that do may have read another encoding than
// UTF-8.
std::vector<Walker> readings_of(Encoding stated, std::string_view text, bool has_byte_order_mark) {
  std::vector<Encoding> encodings{Encoding::utf16, Encoding::utf8, Encoding::utf32};
  std::stable_partition(encodings.begin(), encodings.end(), [&](Encoding each) { return each == stated; });
  if (!has_byte_order_mark && is_ascii(text)) encodings.resize(1);
  std::vector<Walker> readings;
  for (const Encoding encoding : encodings) {
    readings.emplace_back(text, encoding, 0);
    if (has_byte_order_mark)
      readings.emplace_back(text, encoding, width_of(character_at(byte_order_mark, 0), encoding));
  }
  return readings;
}

}  // namespace

std::optional<std::vector<PlacedName>> place_names(scip::Document document, std::string_view text,
                                                   bool has_byte_order_mark) {
  if (text.size() >> offset_bits != 0 || (!document.text.empty() && !have_same_lines(document.text, text)))
    return std::nullopt;
  std::sort(document.occurrences.begin(), document.occurrences.end());
  std::optional<std::vector<PlacedName>> best;
  for (const Walker& reading : readings_of(document.encoding, text, has_byte_order_mark)) {
    Attempt attempt(text);
    if (attempt.place(document.occurrences, reading) && (!best || attempt.names().size() > best->size()))
      best = std::move(attempt.names());
  }
  if (!best) return std::nullopt;
  std::sort(best->begin(), best->end());
  best->erase(std::unique(best->begin(), best->end()), best->end());
  return best;
}

}  // namespace descry::exact
