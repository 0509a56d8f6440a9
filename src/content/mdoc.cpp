#include "content/mdoc.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "content/roff.h"

namespace descry::content::mdoc {
namespace {

struct Macro {
  std::string_view name;
  std::string_view opener;    // Joined to the next word.
  std::string_view closer;    // At the end of the line if there is an opener too; otherwise at once.
  std::string_view fallback;  // Stands in for missing arguments.
};

constexpr auto macros = std::to_array<Macro>({
    {"Op", "[", "]"},    {"Bq", "[", "]"},
    {"Pq", "(", ")"},    {"Brq", "{", "}"},
    {"Aq", "<", ">"},    {"Dq", "“", "”"},
    {"Sq", "‘", "’"},    {"Ql", "‘", "’"},
    {"Qq", "\"", "\""},  {"In", "#include <", ">"},
    {"Oo", "["},         {"Oc", "", "]"},
    {"Po", "("},         {"Pc", "", ")"},
    {"Do", "“"},         {"Dc", "", "”"},
    {"So", "‘"},         {"Sc", "", "’"},
    {"Bro", "{"},        {"Brc", "", "}"},
    {"Fc", "", ")"},     {"Nd", "— "},
    {"Fl", "", "", "-"}, {"Ar", "", "", "file ..."},
    {"Ux", "UNIX "},     {"Bx", "BSD "},
    {"Fx", "FreeBSD "},  {"Nx", "NetBSD "},
    {"Ox", "OpenBSD "},
});

// Those that only choose a font, and those that InlineRenderer names itself.
constexpr std::string_view other_macros =
    " Ad An Cd Cm Dv Em Er Ev Fa Fd Fn Fo Ft Ic Lb Li Lk Ms Mt Nm No Ns Pa Pf St Sx Sy Ta Tn Va Vt Xc Xo Xr"
    " %A %B %D %I %J %N %O %P %R %T %U %V ";

const Macro* find_macro(std::string_view name) {
  const auto* found =
      std::find_if(macros.begin(), macros.end(), [&](const Macro& macro) { return macro.name == name; });
  return found == macros.end() ? nullptr : found;
}

bool is_closing_mark(std::string_view word) {
  return word.size() == 1 && std::string_view(".,:;)]?!").find(word) != std::string_view::npos;
}

bool is_argument(std::string_view word) {
  return !is_inline_macro(word) && !is_closing_mark(word) && word != "|" && word != "(" && word != "[";
}

class InlineRenderer {
 public:
  InlineRenderer(std::span<const std::string> words, std::string_view page_name)
      : rest_(words), page_name_(page_name) {}

  std::string render() {
    // Punctuation at the end stands outside any brackets.
    std::string marks;
    for (; !rest_.empty() && is_closing_mark(rest_.back()); rest_ = rest_.first(rest_.size() - 1)) {
      marks += rest_.back();
    }
    while (!rest_.empty()) {
      const std::string_view word = next();
      if (is_inline_macro(word)) {
        apply(word);
      } else {
        add_word(word);
      }
    }
    for (; !closers_.empty(); closers_.pop_back()) text_ += closers_.back();
    return text_.append(marks.rbegin(), marks.rend());
  }

 private:
  std::string_view next() {
    const std::string_view word = rest_.front();
    rest_ = rest_.subspan(1);
    return word;
  }

  bool has_argument() const { return !rest_.empty() && is_argument(rest_.front()); }

  void add(std::string_view text) {
    if (!joins_) text_ += ' ';
    text_ += text;
    joins_ = false;
  }

  void add_word(std::string_view word) {
    if (is_closing_mark(word)) joins_ = true;
    add((is_flag_ && is_argument(word) ? "-" : "") + roff::unescape(word));
    joins_ = word == "(" || word == "[";
  }

  // "name(a, b)", for functions and for references to other pages.
  void add_call(bool closes) {
    add(roff::unescape(next()) + "(");
    for (bool is_first = true; has_argument(); is_first = false) {
      text_.append(is_first ? "" : ", ").append(roff::unescape(next()));
    }
    if (closes) text_ += ')';
  }

  void apply(std::string_view name) {
    is_flag_ = name == "Fl";
    if (name == "Ns") joins_ = true;
    if (name == "Nm" && !has_argument()) add(page_name_);
    if ((name == "Xr" || name == "Fn" || name == "Fo") && has_argument()) add_call(name != "Fo");
    if (name == "Pf" && !rest_.empty()) {
      add(roff::unescape(next()));
      joins_ = true;
    }
    if (const Macro* macro = find_macro(name)) apply(*macro);
  }

  void apply(const Macro& macro) {
    if (!macro.opener.empty()) {
      add(macro.opener);
      closers_.push_back(macro.closer);
      joins_ = true;
    } else if (!macro.closer.empty()) {
      text_ += macro.closer;
    } else if (!has_argument()) {
      add(macro.fallback);
      joins_ = is_flag_ && !rest_.empty() && rest_.front() == "Fl";
    }
  }

  std::span<const std::string> rest_;
  std::string_view page_name_;
  std::string text_;
  std::vector<std::string_view> closers_;
  bool joins_ = true;  // Whether the next word follows without a space.
  bool is_flag_ = false;
};

}  // namespace

bool is_inline_macro(std::string_view name) {
  return find_macro(name) != nullptr ||
         (name.size() == 2 && other_macros.find(fmt::format(" {} ", name)) != std::string_view::npos);
}

std::string render_inline(std::span<const std::string> words, std::string_view page_name) {
  return InlineRenderer(words, page_name).render();
}

}  // namespace descry::content::mdoc
