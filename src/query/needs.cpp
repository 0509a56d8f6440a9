#include "query/needs.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "base/text.h"
#include "base/unicode.h"
#include "store/trigrams.h"

namespace descry::query {
namespace {

using NodeKind = RegexNode::Kind;
using Strings = std::vector<std::string>;

constexpr size_t most_strings = 16;
// A fragment this long selects well enough that more variants of it would cost more than they save.
constexpr size_t selective_size = 7;

size_t shortest(const Strings& strings) {
  size_t size = ~size_t{0};
  for (const std::string& text : strings) size = std::min(size, text.size());
  return size;
}

bool holds_only(const RegexNode& node, bool (*accepts)(char)) {
  if (node.kind == NodeKind::line_edge || node.has_others || !node.non_ascii.empty()) return false;
  for (size_t code = 0; node.kind == NodeKind::characters && code < node.ascii.size(); ++code) {
    if (node.ascii[code] && !accepts(static_cast<char>(code))) return false;
  }
  return std::all_of(node.children.begin(), node.children.end(),
                     [&](const RegexNode& child) { return holds_only(child, accepts); });
}

size_t least_size(const RegexNode& node) {
  size_t size =
      node.kind == NodeKind::alternatives ? ~size_t{0} : (node.kind == NodeKind::characters ? 1 : 0);
  for (const RegexNode& child : node.children) {
    size = node.kind == NodeKind::alternatives ? std::min(size, least_size(child)) : size + least_size(child);
  }
  return node.kind == NodeKind::repetition ? size * node.least : size;
}

// Of a node that holds only word characters.
std::string print(const RegexNode& node) {
  std::string text;
  if (node.kind == NodeKind::characters) {
    for (size_t code = 0; code < node.ascii.size(); ++code)
      text.append(node.ascii[code] ? 1 : 0, static_cast<char>(code));
    return text.size() == 1 ? text : "[" + text + "]";
  }
  for (const RegexNode& child : node.children) {
    text += (node.kind == NodeKind::alternatives && &child != node.children.data() ? "|" : "") + print(child);
  }
  if (node.kind == NodeKind::sequence) return text;
  if (node.kind == NodeKind::alternatives) return "(?:" + text + ")";
  return fmt::format("(?:{}){{{},{}}}", text, node.least,
                     node.most == RegexNode::unbounded ? "" : std::to_string(node.most));
}

Strings product(const Strings& starts, const Strings& ends) {
  Strings joined;
  for (const std::string& start : starts) {
    for (const std::string& end : ends) joined.push_back(start + end);
  }
  return joined;
}

// Every string that the node matches, if they are few.
std::optional<Strings> spell_out(const RegexNode& node) {
  const std::string spacing(1, any_spacing);
  if (node.kind == NodeKind::line_edge) return Strings{spacing};
  if (node.kind == NodeKind::characters) {
    if (node.has_others || node.ascii.count() > 10) return std::nullopt;
    if (node.ascii.count() > 1 && holds_only(node, is_spacing)) return Strings{spacing};
    Strings strings(node.non_ascii.empty() ? 0 : 1, node.non_ascii);
    for (size_t code = 0; code < node.ascii.size(); ++code) {
      if (node.ascii[code]) strings.emplace_back(1, static_cast<char>(code));
    }
    return strings;
  }
  if (node.kind == NodeKind::repetition && holds_only(node, is_spacing)) {
    return least_size(node) == 0 ? Strings{"", spacing} : Strings{spacing};
  }
  if (node.kind == NodeKind::repetition && node.most > 1 && (node.least != node.most || node.most > 64))
    return std::nullopt;

  Strings strings(node.kind == NodeKind::alternatives ? 0 : 1);
  for (const RegexNode& child : node.children) {
    const std::optional<Strings> part = spell_out(child);
    if (!part) return std::nullopt;
    if (node.kind == NodeKind::alternatives) strings.insert(strings.end(), part->begin(), part->end());
    const uint32_t times = node.kind == NodeKind::sequence ? 1 : node.most;
    for (uint32_t done = 0; done < times && strings.size() <= most_strings; ++done)
      strings = product(strings, *part);
    if (strings.size() > most_strings || (!strings.empty() && strings.back().size() > 1024))
      return std::nullopt;
  }
  if (node.kind == NodeKind::repetition && node.least == 0) strings.emplace_back();
  return strings;
}

Needs combine(Needs::Kind kind, std::vector<Needs> children) {
  const size_t unneeded = std::erase_if(children, [](const Needs& child) { return child.is_nothing(); });
  if (kind == Needs::Kind::any_of && unneeded > 0) return {};
  if (children.size() == 1) return std::move(children.front());
  return {.kind = kind, .children = std::move(children)};
}

Needs one_of(Strings strings) {
  std::sort(strings.begin(), strings.end());
  strings.erase(std::unique(strings.begin(), strings.end()), strings.end());
  std::vector<Needs> fragments;
  for (std::string& text : strings)
    fragments.push_back(trim(text).empty() ? Needs() : Needs::fragment(std::move(text)));
  return combine(Needs::Kind::any_of, std::move(fragments));
}

// Joins neighbours that can be spelt out into fragments as long as possible.
// `needs_inside` is asked about the insides of the other parts.
Needs fragments_of(std::span<const RegexNode* const> parts, Needs (*needs_inside)(const RegexNode&)) {
  std::vector<Needs> needs;
  Strings open{""};
  const auto append = [&](const Strings& next) {
    if (next.size() > 1 && (open.size() * next.size() > most_strings || shortest(open) >= selective_size)) {
      needs.push_back(one_of(std::exchange(open, {""})));
    }
    open = product(open, next);
  };
  for (const RegexNode* part : parts) {
    if (const std::optional<Strings> strings = spell_out(*part)) {
      append(*strings);
      continue;
    }
    // The first round of a repetition touches what comes before it, and the last what follows.
    const bool repeats = part->kind == NodeKind::repetition && part->least > 0;
    const std::optional<Strings> round = repeats ? spell_out(part->children.front()) : std::nullopt;
    const bool joins = round && round->size() <= 2;
    if (joins) append(*round);
    needs.push_back(one_of(std::exchange(open, joins ? *round : Strings{""})));
    if (repeats && !joins) needs.push_back(needs_inside(part->children.front()));
    if (part->kind == NodeKind::alternatives) {
      std::vector<Needs> choices;
      choices.reserve(part->children.size());
      for (const RegexNode& child : part->children) choices.push_back(needs_inside(child));
      needs.push_back(combine(Needs::Kind::any_of, std::move(choices)));
    }
  }
  needs.push_back(one_of(std::move(open)));
  return combine(Needs::Kind::all_of, std::move(needs));
}

// For the inside of a stretch: to look for stretches there too would double the work at each level of
// nesting.
Needs only_fragments_of(const RegexNode& node) { return fragments_of(parts_of(node), only_fragments_of); }

}  // namespace

Needs needs_of(const RegexNode& regex) {
  const std::vector<const RegexNode*> parts = parts_of(regex);
  std::vector<Needs> needs{fragments_of(parts, needs_of)};

  // A stretch of word characters lies within one word, so it can be tried on the dictionary.
  const auto in_word = [](const RegexNode* part) { return holds_only(*part, is_ascii_word); };
  for (auto start = parts.begin(); (start = std::find_if(start, parts.end(), in_word)) != parts.end();) {
    const std::span<const RegexNode* const> stretch(start, std::find_if_not(start, parts.end(), in_word));
    start += static_cast<ptrdiff_t>(stretch.size());
    size_t size = 0;
    std::string pattern;
    for (const RegexNode* part : stretch) {
      size += least_size(*part);
      pattern += print(*part);
    }
    const auto is_spelt_out = [](const RegexNode* part) { return spell_out(*part).has_value(); };
    if (size < 3 || std::all_of(stretch.begin(), stretch.end(), is_spelt_out)) continue;
    needs.push_back({.kind = Needs::Kind::word_regex,
                     .text = std::move(pattern),
                     .children = {fragments_of(stretch, only_fragments_of)}});
  }
  return combine(Needs::Kind::all_of, std::move(needs));
}

std::vector<std::string> telltale_strings(const Needs& needs) {
  if (needs.kind == Needs::Kind::fragment) {
    std::string_view longest;
    for (const std::string_view piece : split(needs.text, any_spacing))
      longest = piece.size() > longest.size() ? piece : longest;
    const bool is_common = longest.empty() || (longest.size() == 1 && is_ascii_word(longest[0]));
    return is_common ? Strings() : Strings{std::string(longest)};
  }
  const auto worth = [](const Strings& strings) {
    return strings.empty() ? 0
                           : static_cast<double>(std::min(shortest(strings), selective_size)) /
                                 (3.0 + static_cast<double>(strings.size()));
  };
  Strings best;
  for (const Needs& child : needs.children) {
    Strings strings = telltale_strings(child);
    if (needs.kind == Needs::Kind::any_of) {
      if (strings.empty()) return {};
      for (std::string& text : strings) {
        if (std::find(best.begin(), best.end(), text) == best.end()) best.push_back(std::move(text));
      }
      if (best.size() > most_telltales) return {};
    } else if (worth(strings) > worth(best)) {
      best = std::move(strings);
    }
  }
  return best;
}

Bitset items_meeting(const Needs& needs, const store::KeyLists& trigrams) {
  if (needs.kind == Needs::Kind::fragment) {
    std::vector<store::Key> keys;
    const std::string folded = fold_case(needs.text);
    for (const std::string_view piece : split(folded, any_spacing)) {
      store::for_each_trigram(piece, store::Ending::open, [&](store::Key key) { keys.push_back(key); });
    }
    return trigrams.having_all(keys);
  }
  const bool is_choice = needs.kind == Needs::Kind::any_of;
  Bitset items = is_choice ? Bitset(trigrams.item_count()) : Bitset::full(trigrams.item_count());
  for (const Needs& child : needs.children) {
    if (is_choice) {
      items |= items_meeting(child, trigrams);
    } else if (items.any()) {
      items &= items_meeting(child, trigrams);
    }
  }
  return items;
}

}  // namespace descry::query
