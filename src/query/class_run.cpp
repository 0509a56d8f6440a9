#include "query/class_run.h"

#include <algorithm>
#include <functional>
#include <span>

namespace descry::query {
namespace {

using Kind = RegexNode::Kind;

constexpr size_t most_classes = 40;
constexpr double greatest_useful_chance = 0.02;
// A further class costs a little at every byte, which must be less than what it saves.
constexpr double cost_of_class = 0.00005;

// Spaces come in runs.
constexpr double chance_of_further_space = 0.8;

// Roughly, in source code.
double chance_of(char byte) {
  if (byte == ' ') return 0.2;
  if (byte == '\n' || (byte >= 'a' && byte <= 'z')) return 0.02;
  return byte < ' ' && byte != '\t' ? 0 : 0.005;
}

struct Class {
  Class(const RegexNode& node, bool ignore_case)
      : members(node.ascii),
        is_edge(node.kind == Kind::line_edge),
        has_others(node.has_others || !node.non_ascii.empty()) {
    if (node.has_others) members.set();
    if (is_edge) members.set('\n');
    // These two letters have a third form outside ASCII.
    if (ignore_case && has_others) members.set('k').set('s');
    for (size_t lower = 'a', upper = 'A'; ignore_case && lower <= 'z'; ++lower, ++upper) {
      if (members[lower] || members[upper]) members.set(lower).set(upper);
    }
    has_others = has_others || (ignore_case && (members['k'] || members['s']));
  }

  // For a place where the other may stand instead.
  void widen(const Class& other) {
    members |= other.members;
    is_edge |= other.is_edge;
    has_others |= other.has_others;
  }

  AsciiSet set() const {
    AsciiSet set;
    for (size_t code = 0; code < members.size(); ++code) {
      if (members[code]) set.add(code);
    }
    return set;
  }

  double chance() const {
    double sum = 0;
    for (size_t code = 0; code < members.size(); ++code)
      sum += members[code] ? chance_of(static_cast<char>(code)) : 0;
    return std::min(1.0, sum);
  }

  std::bitset<128> members;
  bool is_edge;
  bool has_others;
};

bool is_one_place(const RegexNode& node) {
  return node.kind == Kind::characters || node.kind == Kind::line_edge;
}

// Each is some classes that every match has side by side.
std::vector<std::vector<Class>> runs_in(const RegexNode& regex, bool ignore_case) {
  std::vector<std::vector<Class>> runs(1);
  const std::vector<const RegexNode*> parts = parts_of(regex);
  for (size_t at = 0; at < parts.size(); ++at) {
    const RegexNode& part = *parts[at];
    const auto round =
        part.kind == Kind::repetition ? parts_of(part.children.front()) : std::vector<const RegexNode*>();
    if (round.size() == 1 && round.front()->kind == Kind::characters) {
      Class repeated(*round.front(), ignore_case);
      const std::vector<Class> least(std::min<size_t>(part.least, most_classes), repeated);
      runs.back().insert(runs.back().end(), least.begin(), least.end());
      if (part.most == least.size()) continue;
      // What is optional, as in `\r?$`, shares its place with what follows.
      if (part.least == 0 && !runs.back().empty() && !runs.back().back().is_edge && at + 1 < parts.size() &&
          is_one_place(*parts[at + 1])) {
        repeated.widen(Class(*parts[at + 1], ignore_case));
        runs.back().push_back(repeated);
      }
      runs.push_back(least);
    } else if (!is_one_place(part)) {
      runs.emplace_back();
    } else if (part.kind == Kind::characters || runs.back().empty() || !runs.back().back().is_edge) {
      runs.back().emplace_back(part, ignore_case);
    }
  }
  return runs;
}

}  // namespace

std::optional<ClassRun> ClassRun::of(const RegexTree& regex, bool ignore_case) {
  const std::vector<std::vector<Class>> runs = runs_in(regex.root, ignore_case || regex.may_ignore_case);
  std::span<const Class> best;
  double least_cost = greatest_useful_chance;
  for (const std::span<const Class> run : runs) {
    std::vector<double> chances(run.size());
    std::transform(run.begin(), run.end(), chances.begin(), std::mem_fn(&Class::chance));
    for (size_t first = 0; first < run.size(); ++first) {
      double chance = 1;
      for (size_t size = 1; size <= std::min(most_classes, run.size() - first); ++size) {
        const size_t last = first + size - 1;
        const bool follows_space = size > 1 && run[last].members[' '] && run[last - 1].members[' '];
        chance *= std::max(chances[last], follows_space ? chance_of_further_space : 0);
        const double cost = chance + cost_of_class * static_cast<double>(size);
        if (cost >= least_cost || (size == 1 && run[first].is_edge)) continue;
        least_cost = cost;
        best = run.subspan(first, size);
      }
    }
  }
  if (best.empty()) return std::nullopt;
  ClassRun found;
  for (const Class& each : best) {
    found.sets_.push_back(each.set());
    found.needs_ascii_ |= each.has_others;
  }
  found.starts_line_ = best.front().is_edge;
  found.ends_line_ = best.back().is_edge;
  return found;
}

std::optional<uint32_t> ClassRun::find(std::string_view text, uint32_t from) const {
  // The text's own ends have no line end beside them.
  if (starts_line_ && from == 0) return 0;
  const uint32_t lead = starts_line_ ? 1 : 0;
  const size_t found = vector_kernels().find_sets(text, from - lead, sets_);
  if (found < text.size()) return found + lead;
  return ends_line_ ? std::optional<uint32_t>(text.size()) : std::nullopt;
}

}  // namespace descry::query
