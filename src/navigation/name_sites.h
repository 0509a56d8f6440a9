// Where the dictionary says that a name stands. A common name has tens of thousands of sites, and most
// questions need those of one file or only a count, so everything is worked out when it is first asked for.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "store/view.h"

namespace descry::navigation {

// A block that has a name.
struct Site {
  store::DocumentId document = 0;
  uint32_t block = 0;  // Counted within the file.

  bool operator==(const Site&) const = default;
  auto operator<=>(const Site& other) const { return key() <=> other.key(); }
  uint64_t key() const { return uint64_t{document} << 32 | block; }
};

void sort_and_deduplicate(std::vector<Site>& sites);
// Those of one file, among sites in order.
std::span<const Site> sites_in(std::span<const Site> sites, store::DocumentId document);

// What a block does with a name.
enum class As : uint8_t {
  symbol,      // Defines or declares it, locals aside.
  definition,  // Declarations aside too.
  type,
  module,     // Or namespace.
  alias,      // A typedef or macro.
  type_name,  // Any of those three.
  local,
  code,   // Has it as a word of code.
  call,   // May call it.
  prose,  // May have it in a comment, string or include.
};

// Not thread-safe. Sites come in order.
class NameSites {
 public:
  NameSites(const store::View& view, std::string_view name);

  std::string_view name() const { return name_; }
  const std::vector<Site>& all(As role);
  std::vector<Site> in(store::DocumentId document, As role);
  bool has_more_than(size_t count, As role);
  bool has(As role) { return has_more_than(0, role); }

  bool mostly_name_types() { return has(As::type) && !has_more_than(all(As::type).size() - 1, As::module); }
  bool mostly_name_modules() { return has_more_than(all(As::type).size(), As::module); }

 private:
  static constexpr size_t role_count = static_cast<size_t>(As::prose) + 1;
  struct Posting {
    store::BlockId block;
    uint32_t roles;  // A bit for each.
  };
  struct InSegment {
    std::optional<store::DictionaryEntry> entry;
    std::optional<std::vector<Posting>> definitions;
    std::optional<std::vector<Posting>> occurrences;
  };

  void look_up(Range segments);
  std::span<const Posting> postings(uint32_t segment, As role);
  // Until `visit` returns false. Returns whether it never did.
  template <class Visit>
  bool for_each_site(As role, const Visit& visit);

  const store::View& view_;
  std::string name_;
  std::string folded_;
  std::vector<InSegment> segments_;
  std::array<std::optional<std::vector<Site>>, role_count> lists_;
  std::array<size_t, role_count> least_counts_{};  // What counting has shown so far.
};

}  // namespace descry::navigation
