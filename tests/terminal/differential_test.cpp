// Patterns drawn by seed from the system's C++ headers must give exactly ripgrep's lines.
// DESCRY_DRAWS sets how many of each kind are drawn.
#include <algorithm>
#include <cstdlib>
#include <random>

#include "base/text.h"
#include "base/unicode.h"
#include "source_tree.h"
#include "store/lexed_text.h"
#include "syntax/patterns.h"

namespace descry::test {
namespace {

using store::block_size;

class Differential : public testing::Test {
 protected:
  Differential() {
    const fs::path headers = fs::directory_iterator("/usr/include/c++")->path() / "bits";
    std::vector<fs::path> files(fs::directory_iterator(headers), {});
    std::sort(files.begin(), files.end());
    for (size_t index = 0; index < files.size(); index += 3) {
      std::string text = read_file(files[index]);
      if (!is_ascii(text) || text.size() < 2 * block_size) continue;
      tree_.write(files[index].filename(), text);
      texts_.push_back(std::move(text));
    }
    tree_.index();
  }

  size_t below(size_t bound) { return random_() % bound; }

  // Up to `longest` bytes of one line.
  std::string draw_literal(size_t longest) {
    while (true) {
      const std::string_view text = texts_[below(texts_.size())];
      const std::string_view piece = text.substr(below(text.size()), 1 + below(longest));
      const std::string_view literal = piece.substr(0, piece.find('\n'));
      if (!trim(literal).empty()) return std::string(literal);
    }
  }

  // From before the first block's end to after it.
  std::string draw_lines() {
    const std::string_view text = texts_[below(texts_.size())];
    const size_t line_end = text.rfind('\n', block_size);
    const size_t start = line_end - 1 - below(90);
    const size_t end = text.find_first_not_of('\n', text.find('\n', line_end + 1) + below(30));
    return std::string(text.substr(start, end + 1 - start));
  }

  // A regex that matches the text, among other things.
  std::string loosen(std::string_view text, size_t rarity) {
    std::string regex;
    for (const char byte : text) {
      const std::string literal = byte == '\n' ? "\\n" : syntax::escape_regex({&byte, 1});
      const std::string group = is_ascii_word(byte) ? "\\w" : byte == ' ' ? "[ \\t]" : "[^a-z\\n]";
      const std::vector<std::string> forms{".",
                                           ".*",
                                           group,
                                           group + "+",
                                           literal + "?",
                                           literal + "{1,3}",
                                           "(" + literal + "|zq|_)",
                                           "(?i:" + literal + ")"};
      regex += byte != '\n' && below(rarity) == 0 ? forms[below(forms.size())] : literal;
    }
    return regex;
  }

  void compare(const std::function<Arguments()>& draw) {
    const char* wanted = std::getenv("DESCRY_DRAWS");
    const int64_t draws = parse_integer(wanted == nullptr ? "" : wanted).value_or(40);
    int64_t matched = 0;
    for (int64_t seed = 0; seed < draws; ++seed) {
      random_.seed(seed);
      const Arguments arguments = draw() + Arguments{"-n", "."};
      const CommandResult theirs = tree_.run(Arguments{"rg", "-uu", "--sort", "path"} + arguments);
      const CommandResult ours = tree_.descry(Arguments{"grep", "--stale"} + arguments);
      ASSERT_TRUE(ours.output == theirs.output && ours.status == theirs.status)
          << "seed " << seed << ", " << testing::PrintToString(arguments) << ": "
          << lines_of(ours.output).size() << " lines, but ripgrep has " << lines_of(theirs.output).size()
          << "\n"
          << ours.errors << theirs.errors;
      matched += ours.status == 0 ? 1 : 0;
    }
    EXPECT_GT(matched, draws / 5);
  }

  SourceTree tree_;
  std::vector<std::string> texts_;
  std::mt19937 random_{std::random_device{}()};  // Seeded again for each draw.
};

TEST_F(Differential, Literals) {
  compare([&] { return Arguments{"-F", "--column", "-e", draw_literal(24)}; });
}

TEST_F(Differential, LiteralsInAnyCase) {
  compare([&] {
    std::string literal = draw_literal(24);
    for (char& byte : literal)
      byte = static_cast<char>(is_ascii_letter(byte) && below(2) == 0 ? byte ^ 0x20 : byte);
    return Arguments{"-F", "-i", "-C1", "-e", literal};
  });
}

TEST_F(Differential, WholeWords) {
  compare([&] {
    // Most start and end at a space; the rest mostly inside a word, where they must not match.
    const std::string literal(trim(draw_literal(60)));
    const size_t first = literal.find(' ');
    const size_t last = literal.rfind(' ');
    const std::string_view inner =
        first < last ? trim(std::string_view(literal).substr(first, last - first)) : "";
    return Arguments{"-F", "-w", "-e", inner.empty() ? literal : std::string(inner)};
  });
}

TEST_F(Differential, Regexes) {
  compare([&] {
    std::string regex = loosen(draw_literal(24), 4);
    const size_t twist = below(8);
    if (twist == 0) regex += "|" + loosen(draw_literal(16), 4);
    if (twist == 1) regex = "^.*" + regex + ".*$";
    if (twist == 2) regex = "\\b" + regex;
    return Arguments{twist == 3 ? "-i" : "-s", "-e", regex};
  });
}

TEST_F(Differential, SpacingAndLength) {
  compare([&] {
    const std::string few = std::to_string(1 + below(30));
    const std::string many = std::to_string(30 + below(80));
    const std::vector<std::string> forms{"^.{" + many + "}$",   ".{" + many + ",}",
                                         "^ {" + few + "}[^ ]", "[^ ] {" + few + "}[^ ]",
                                         R"([ \t;]{2}\)?$)",    "(.{" + many + "}|;{3})"};
    return Arguments{"-e", forms[below(forms.size())]};
  });
}

TEST_F(Differential, LinesAcrossBlocks) {
  compare([&] { return Arguments{"-U", "-e", loosen(draw_lines(), 12)}; });
}

}  // namespace
}  // namespace descry::test
