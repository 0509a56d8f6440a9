// Random query trees over random corpora: the engine must agree with the naive evaluator on files and lines.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "base/unicode.h"
#include "naive.h"
#include "query/regex.h"
#include "service/files.h"
#include "store/lexed_text.h"
#include "support/rounds.h"

namespace descry::test {
namespace {

using syntax::Field;
using syntax::Form;
using syntax::Query;

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {
    const std::vector<std::string> syllables{"a", "b", "k",  "s",   "Get", "val", "X",
                                             "_", "7", "ty", "Ptr", "é",   "Ж",   "\u212A"};
    while (words_.size() < 1500) {
      std::string& word = words_.emplace_back();
      const size_t choices = below(8) == 0 ? syllables.size() : syllables.size() - 3;
      for (size_t count = 1 + below(4); count > 0; --count) word += syllables[below(choices)];
    }
    words_.insert(words_.begin(), {"int", "return", "漢", "字"});
    words_[300] = std::string(300, 'q') + words_[301] + "zz";
  }

  std::string file() {
    std::string text;
    for (size_t size = below(6) == 0 ? below(200) : below(25000); text.size() < size;) {
      text += fmt::format("int {}(int {}) {{\n", word(), word());
      for (size_t lines = below(60); lines > 0; --lines) text += line();
      text += below(40) == 0 ? "}" + std::string(5000, '\n') : "}\n";
    }
    if (below(4) == 0 && !text.empty()) text.pop_back();
    return text;
  }

  Query query(const std::vector<NaiveFile>& files, int depth) {
    const size_t choice = depth == 0 ? 0 : below(12);
    if (choice < 6) return syntax::leaf(text_term(files));
    if (choice == 6)
      return below(2) == 0 ? syntax::leaf({Field::path, Form::text, std::to_string(below(10))})
                           : syntax::leaf({Field::type, Form::words, "plain"});
    if (choice == 7) {
      Query filter = below(3) == 0
                         ? syntax::leaf({Field::in, Form::words, word()})
                         : syntax::leaf({Field::is, Form::words, pick({"code", "comment", "string"})});
      return syntax::all_of(
          {syntax::leaf(text_term(files)), below(2) == 0 ? filter : syntax::negation(filter)});
    }
    Query left = query(files, depth - 1);
    Query right = query(files, depth - 1);
    if (choice == 8) return syntax::all_of({left, syntax::negation(right)});
    if (choice == 9) return syntax::all_of({left, below(2) == 0 ? right : syntax::optional(right)});
    return syntax::any_of({left, below(6) == 0 ? syntax::negation(right) : right});
  }

 private:
  size_t below(size_t limit) { return random_() % limit; }
  std::string pick(const std::vector<std::string>& choices) { return choices[below(choices.size())]; }
  std::string word() { return words_[below(1 + below(1 + below(words_.size())))]; }

  std::string line() {
    std::string text = pick({"", "  ", "\t"});
    for (size_t count = below(7); count > 0; --count) {
      text += word() + pick({" ", " ", " = ", ".", "->", ", ", "()", " >>= ", "[0]", "; ", " → ",
                             " \"" + word() + "\" ", "::"});
    }
    return text + pick({";", ";", "", word(), "// " + word(), "/* " + word() + "\n" + word() + " */"}) + "\n";
  }

  // Often from where a block is likely to end.
  std::string excerpt(const std::vector<NaiveFile>& files) {
    while (true) {
      const std::string& text = files[below(files.size())].text;
      size_t begin = below(2) == 0 ? std::min(text.find('\n', store::block_size), text.size()) - below(12)
                                   : below(text.size() + 1);
      size_t end = begin + 1 + below(below(20) == 0 ? 500 : 24);
      if (begin >= text.size() || end >= text.size()) continue;
      while (is_continuation(text[begin])) --begin;
      while (is_continuation(text[end])) ++end;
      std::string part = text.substr(begin, end - begin);
      if (std::any_of(part.begin(), part.end(), [](char byte) { return is_ascii_word(byte) || byte == ';'; }))
        return part;
    }
  }

  std::string regex_like(std::string_view text) {
    std::string pattern;
    for (size_t at = 0; at < text.size() && text[at] != '\n';) {
      const std::string_view character = text.substr(at, character_at(text, at).size);
      const std::string quoted = query::Regex::quote(character);
      at += character.size();
      if (below(5) != 0) {
        pattern += quoted;
      } else if (character == " ") {
        pattern += pick({"\\s+", "\\s*", " ?", "[ \\t]"});
      } else if (is_ascii_word(character[0])) {
        pattern += pick({"\\w", "\\w+", "[a-z_A-Z0-9]{1,3}", "[" + quoted + "q]", "(?i:" + quoted + ")",
                         quoted + "+", "(" + quoted + "|val|)", quoted + "{1}"});
      } else {
        pattern += pick({".", ".*", "[^a]", "(?:" + quoted + "|;)", quoted + "?",
                         "\\Q" + std::string(character) + "\\E"});
      }
    }
    return pick({"", "", "", "^\\s*", "\\b", word() + "|"}) + pattern +
           pick({"", "", "", "$", "\\b", R"(\n\s*\w)"});
  }

  syntax::Term text_term(const std::vector<NaiveFile>& files) {
    syntax::Term term{.form = static_cast<Form>(below(8)), .ignore_case = below(3) == 0};
    if (term.form <= Form::text) term.value = below(3) == 0 ? word() : excerpt(files);
    if (term.form == Form::regex) term.value = regex_like(excerpt(files));
    if (term.form == Form::wildcard)
      term.value =
          pick({word() + "*", "*" + word(), "*" + word() + "*", word() + "?*" + word(), "?" + word()});
    if (term.form == Form::word_regex)
      term.value = pick({word() + "[a-k]+", "(" + word() + "|" + word() + ").*", "q+.*z"});
    if (term.form >= Form::fuzzy) {
      term.value = word();
      term.upper = term.value + "u";
      term.distance = term.form == Form::fuzzy ? 1 : 0;
    }
    if (term.form == Form::words && below(2) == 0) term.value = word();
    const bool is_one_word =
        term.form >= Form::wildcard ||
        (term.form == Form::words && std::count(words_.begin(), words_.end(), term.value) > 0);
    if (is_one_word) term.field = static_cast<Field>(below(3));
    return term;
  }

  std::mt19937 random_;
  std::vector<std::string> words_;
};

TEST(Property, TheEngineAgreesWithTheNaiveEvaluator) {
  size_t lines_found = 0;
  for (unsigned seed = 0; seed < rounds(2); ++seed) {
    Generator generator(seed);
    IndexedTree tree;
    for (int number = 0; number < 30; ++number)
      tree.write(fmt::format("{}.{}", number, number % 4 == 0 ? "txt" : "c"), generator.file());
    fs::copy(tree.root() / "1.c", tree.root() / "copy.c");
    tree.update({.memory_budget = seed % 2 == 0 ? size_t{1} << 30 : size_t{400} << 10});

    const service::Session session = tree.session();
    std::vector<NaiveFile> files;
    for (store::DocumentId id = 0; id < session.view().catalog().size(); ++id) {
      const service::File file(session, id);
      files.emplace_back(std::string(file.path()), read_file(tree.root() / file.path()), file.language(),
                         file.definitions());
    }
    for (int number = 0; number < 250; ++number) {
      const Query query = generator.query(files, number % 3);
      const Hits expected = evaluate_naively(query, files);
      const std::string context =
          fmt::format("seed {}, query {}:\n{}", seed, number, session.search(query).explain());
      const Hits found = tree.search(query);
      ASSERT_EQ(found.size(), expected.size()) << context;
      for (const auto& [path, lines] : expected) {
        ASSERT_EQ(found.contains(path) ? found.at(path) : std::vector<uint32_t>{0}, lines)
            << path << ", " << context;
        lines_found += lines.size();
      }
      ASSERT_EQ(session.search(query).rank(query::Order::relevance, 0, 5).total, expected.size()) << context;
    }
  }
  EXPECT_GT(lines_found, 10000U);
}

}  // namespace
}  // namespace descry::test
