#include "query/regex_tree.h"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <optional>

#include "base/text.h"
#include "base/unicode.h"

namespace descry::query {
namespace {

using NodeKind = RegexNode::Kind;

// The tree is walked recursively, so what RE2 allows beyond this is taken to match anything.
constexpr size_t max_group_depth = 32;

RegexNode anything() {
  return {.kind = NodeKind::repetition,
          .most = RegexNode::unbounded,
          .children = {{.kind = NodeKind::characters, .has_others = true}}};
}

void add_range(RegexNode& set, char32_t first, char32_t last) {
  for (char32_t code = first; code <= std::min<char32_t>(last, 0x7F); ++code) set.ascii.set(code);
  if (last < 0x80) return;
  set.has_others = set.has_others || first != last || !set.non_ascii.empty();
  if (!set.has_others) append_character(set.non_ascii, last);
}

// `bounds` holds pairs of first and last characters.
void add_ranges(RegexNode& set, std::string_view bounds) {
  for (size_t at = 0; at < bounds.size(); at += 2) add_range(set, bounds[at], bounds[at + 1]);
}

class RegexParser {
 public:
  explicit RegexParser(std::string_view pattern) : rest_(pattern) {}

  RegexTree parse() {
    tree_.root = alternatives();
    return std::move(tree_);
  }

 private:
  bool take(std::string_view prefix) {
    if (!rest_.starts_with(prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }

  char32_t take_character() {
    if (rest_.empty()) return 0;
    const Character character = character_at(rest_, 0);
    rest_.remove_prefix(character.size);
    return character.code;
  }

  std::string_view take_through(std::string_view end) {
    const std::string_view taken = rest_.substr(0, rest_.find(end));
    rest_.remove_prefix(std::min(rest_.size(), taken.size() + end.size()));
    return taken;
  }

  char32_t take_number(size_t most_digits, int base) {
    uint32_t value = 0;
    const char* end =
        std::from_chars(rest_.data(), rest_.data() + std::min(most_digits, rest_.size()), value, base).ptr;
    rest_.remove_prefix(end - rest_.data());
    return value;
  }

  RegexNode alternatives() {
    RegexNode node{.kind = NodeKind::alternatives};
    do {
      node.children.push_back(sequence());
    } while (take("|"));
    return node.children.size() == 1 ? std::move(node.children.front()) : std::move(node);
  }

  RegexNode sequence() {
    RegexNode node;
    while (!rest_.empty() && rest_.front() != '|' && rest_.front() != ')') {
      if (std::optional<RegexNode> repeated = node.children.empty() ? std::nullopt : repetition()) {
        take("?");
        // Repetitions can also nest without a group, as in a*(?i)*.
        const bool is_stacked = node.children.back().kind == NodeKind::repetition;
        repeated->children.push_back(std::move(node.children.back()));
        node.children.back() = is_stacked ? anything() : std::move(*repeated);
      } else {
        add_atom(node.children);
      }
    }
    return node;
  }

  std::optional<RegexNode> repetition() {
    const auto between = [](int64_t least, int64_t most) {
      return RegexNode{.kind = NodeKind::repetition,
                       .least = static_cast<uint32_t>(least),
                       .most = static_cast<uint32_t>(most)};
    };
    if (take("*")) return between(0, RegexNode::unbounded);
    if (take("+")) return between(1, RegexNode::unbounded);
    if (take("?")) return between(0, 1);
    const size_t close = rest_.substr(0, 20).find('}');
    if (!rest_.starts_with('{') || close == std::string_view::npos) return std::nullopt;
    // To RE2, a brace that starts anything but plain numbers is an ordinary character.
    const auto count = [](std::string_view digits) {
      const bool is_plain = !digits.empty() && is_ascii_digit(digits[0]) &&
                            (digits[0] != '0' || digits.size() == 1) && digits.size() < 10;
      return is_plain ? parse_integer(digits) : std::nullopt;
    };
    const std::vector<std::string_view> bounds = split(rest_.substr(1, close - 1), ',');
    if (bounds.empty() || bounds.size() > 2 || !count(bounds[0])) return std::nullopt;
    if (!bounds.back().empty() && !count(bounds.back())) return std::nullopt;
    rest_.remove_prefix(close + 1);
    return between(*count(bounds[0]), count(bounds.back()).value_or(RegexNode::unbounded));
  }

  RegexNode single(char32_t code) {
    RegexNode set{.kind = NodeKind::characters};
    add_range(set, code, code);
    tree_.has_line_end = tree_.has_line_end || code == '\n';
    return set;
  }

  // Flags add no node and a quotation adds several; a repetition applies to whichever came last.
  void add_atom(std::vector<RegexNode>& atoms) {
    RegexNode set{.kind = NodeKind::characters};
    if (take("(")) {
      if (starts_group()) atoms.push_back(depth_ < max_group_depth ? group() : skipped_group());
    } else if (take("[")) {
      atoms.push_back(bracketed());
    } else if (take("^") || take("$")) {
      atoms.push_back({.kind = NodeKind::line_edge});
    } else if (take("\\A") || take("\\z")) {
      tree_.has_text_edge = true;
      atoms.push_back({.kind = NodeKind::line_edge});
    } else if (take("\\b") || take("\\B")) {
      atoms.emplace_back();
    } else if (take("\\Q")) {
      for (RegexParser quoted(take_through("\\E")); !quoted.rest_.empty();)
        atoms.push_back(single(quoted.take_character()));
    } else if (take(".") || take("\\C")) {
      atoms.push_back({.kind = NodeKind::characters, .has_others = true});
    } else if (add_named_class(set)) {
      atoms.push_back(std::move(set));
    } else {
      atoms.push_back(single(character()));
    }
  }

  RegexNode group() {
    ++depth_;
    RegexNode node = alternatives();
    --depth_;
    take(")");
    return node;
  }

  // Its atoms are still read, for their flags and line ends.
  RegexNode skipped_group() {
    std::vector<RegexNode> ignored;
    for (size_t open = 1; open > 0 && !rest_.empty();) {
      if (take("(")) {
        if (starts_group()) ++open;
      } else if (take(")")) {
        --open;
      } else {
        add_atom(ignored);
      }
    }
    return anything();
  }

  // After "(": whether a group follows, rather than flags alone.
  bool starts_group() {
    if (!take("?")) return true;
    if (take("P<") || take("<")) {
      take_through(">");
      return true;
    }
    const std::string_view flags = rest_.substr(0, rest_.find_first_of(":)"));
    tree_.may_ignore_case = tree_.may_ignore_case || flags.find('i') != std::string_view::npos;
    tree_.has_text_edge = tree_.has_text_edge || flags.find('m', flags.find('-')) != std::string_view::npos;
    rest_.remove_prefix(flags.size());
    return take_character() == ':';
  }

  bool add_named_class(RegexNode& set) {
    if (take("\\d")) {
      add_ranges(set, "09");
    } else if (take("\\w")) {
      add_ranges(set, "09AZaz__");
    } else if (take("\\s")) {
      add_ranges(set, "\t\r  ");
    } else if (take("\\D") || take("\\W") || take("\\S")) {
      set.has_others = true;
    } else if (take("\\p") || take("\\P")) {
      if (take_character() == '{') take_through("}");
      set.has_others = true;
    } else {
      return false;
    }
    return true;
  }

  char32_t character() {
    if (!take("\\")) return take_character();
    if (take("x{")) {
      const char32_t code = take_number(rest_.size(), 16);
      take("}");
      return code;
    }
    if (take("x")) return take_number(2, 16);
    if (!rest_.empty() && is_ascii_digit(rest_.front())) return take_number(3, 8);
    const char32_t code = take_character();
    const size_t control = std::u32string_view(U"afnrtv").find(code);
    return control == std::string_view::npos ? code : U"\a\f\n\r\t\v"[control];
  }

  RegexNode bracketed() {
    RegexNode set{.kind = NodeKind::characters};
    const bool is_negated = take("^");
    for (bool is_first = true; !rest_.empty() && (is_first || !take("]")); is_first = false) {
      if (rest_.starts_with("[:") && rest_.find(":]", 2) != std::string_view::npos) {
        take("[:");
        take_through(":]");
        set.has_others = true;
      } else if (!add_named_class(set)) {
        const char32_t first = character();
        const char32_t last = !rest_.starts_with("-]") && take("-") ? character() : first;
        add_range(set, first, last);
        tree_.has_line_end = tree_.has_line_end || (!is_negated && first == '\n' && last == first);
      }
    }
    set.has_others = set.has_others || is_negated;
    return set;
  }

  std::string_view rest_;
  RegexTree tree_;
  size_t depth_ = 0;
};

}  // namespace

uint64_t shortest_match(const RegexNode& node) {
  if (node.kind == NodeKind::characters) return 1;
  std::vector<uint64_t> sizes;
  sizes.reserve(node.children.size());
  for (const RegexNode& child : node.children) sizes.push_back(shortest_match(child));
  if (sizes.empty()) return 0;
  if (node.kind == NodeKind::alternatives) return *std::min_element(sizes.begin(), sizes.end());
  return std::reduce(sizes.begin(), sizes.end()) * (node.kind == NodeKind::repetition ? node.least : 1);
}

std::vector<const RegexNode*> parts_of(const RegexNode& node) {
  if (node.kind != NodeKind::sequence) return {&node};
  std::vector<const RegexNode*> parts;
  for (const RegexNode& child : node.children) {
    const std::vector<const RegexNode*> inner = parts_of(child);
    parts.insert(parts.end(), inner.begin(), inner.end());
  }
  return parts;
}

RegexTree parse_regex(std::string_view pattern) { return RegexParser(pattern).parse(); }

}  // namespace descry::query
