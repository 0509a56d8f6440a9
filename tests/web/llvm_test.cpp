// Searches whose right pages are known, on LLVM's source. They run where DESCRY_LLVM_19 and DESCRY_LLVM_15
// name the trees of releases 19.1.7 and 15.0.6.
#include <cstdlib>

#include "served_tree.h"

namespace descry::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::EndsWith;

// Only the files that the tests look at are indexed.
std::unique_ptr<ServedTree> serve(const char* variable, const std::vector<std::string>& paths) {
  const char* root = std::getenv(variable);
  if (root == nullptr) return nullptr;
  Files files;
  for (const std::string& path : paths) files[path] = read_file(fs::path(root) / path);
  return std::make_unique<ServedTree>(files);
}

// Each line of a page, by "file#line".
std::map<std::string, std::string> lines_of(std::string_view html) {
  constexpr std::string_view opening = R"(<span class="hit">)";
  std::map<std::string, std::string> lines;
  for (size_t start = 0; (start = html.find(opening, start)) != std::string_view::npos; ++start) {
    const size_t end = std::min(html.find(opening, start + 1), html.find("</code>", start));
    const std::string_view line = html.substr(start, end - start);
    EXPECT_THAT(line, HasSubstr("<b>"));
    lines[std::string(file_name_of(between(line, "href=\"", "\"").at(0)))] = plain_text(line);
  }
  return lines;
}

TEST(Llvm19, ASymbolSearchLabelsUsesAndDefinitions) {
  const auto tree =
      serve("DESCRY_LLVM_19",
            {"llvm/lib/CodeGen/WinEHPrepare.cpp", "llvm/lib/IR/Instructions.cpp",
             "llvm/include/llvm/IR/Instruction.def", "llvm/include/llvm/Analysis/AliasAnalysis.h"});
  if (!tree) GTEST_SKIP() << "DESCRY_LLVM_19 is not set";
  const std::string html = tree->html("/search?refs=CatchReturnInst");
  auto lines = lines_of(html);
  EXPECT_THAT(between(html, R"(<tr class="dir">)", "</tr>"), Contains("/llvm/lib/CodeGen/"));
  EXPECT_THAT(lines["WinEHPrepare.cpp#993"], EndsWith(" in cloneCommonBlocks()"));
  EXPECT_THAT(lines["Instructions.cpp#993"], EndsWith("{ in init()"));
  EXPECT_THAT(lines["Instructions.cpp#998"], EndsWith(" in CatchReturnInst() function in CatchReturnInst"));
  EXPECT_THAT(lines["Instruction.def#135"], HasSubstr("CatchRet"));
  EXPECT_THAT(lines["AliasAnalysis.h#60"], EndsWith("class CatchReturnInst; declaration in llvm"));
  EXPECT_THAT(lines, Each(testing::Pair(testing::_, Not(testing::ContainsRegex("^[0-9]+ //")))));
}

TEST(Llvm19, AFileWithManyUsesShowsTenAndLinksToAll) {
  auto tree =
      serve("DESCRY_LLVM_19", {"llvm/lib/Transforms/Utils/SCCPSolver.cpp", "llvm/include/llvm/IR/Type.h"});
  if (!tree) GTEST_SKIP() << "DESCRY_LLVM_19 is not set";
  tree->site.has_history = [](const service::Session&) { return [](std::string_view) { return true; }; };
  const std::string html = tree->html("/s?refs=isStructTy");
  auto lines = lines_of(html);
  EXPECT_EQ(lines.size(), 10 + 1);
  EXPECT_THAT(between(html, R"(<td class="q">)", "</td>"), ElementsAre("H A D", "H A D"));
  EXPECT_THAT(lines["Type.h#249"], EndsWith(" function in Type"));
  EXPECT_THAT(lines["SCCPSolver.cpp#470"], EndsWith(" in mergeInValue()"));
  EXPECT_GT(lines_of(tree->html(link_called(html, "[all …]"))).size(), 10);
}

TEST(Llvm15, AllLinesOfALocalNameTheirFunctions) {
  const auto tree = serve("DESCRY_LLVM_15", {"clang/lib/CodeGen/CGCall.cpp"});
  if (!tree) GTEST_SKIP() << "DESCRY_LLVM_15 is not set";
  const std::string html = tree->html("/more/clang/lib/CodeGen/CGCall.cpp?refs=RetAI");
  auto lines = lines_of(html);
  EXPECT_EQ(lines.size(), 31);
  EXPECT_THAT(between(html, "<i>", "</i>"), ElementsAre("local", "local", "local", "local"));
  EXPECT_THAT(lines["CGCall.cpp#1499"], EndsWith(" in construct() local"));
  EXPECT_THAT(lines["CGCall.cpp#5567"], EndsWith(" in EmitCall()"));
}

TEST(Llvm15, AllLinesOfADefinitionIncludeItsUses) {
  const auto tree = serve("DESCRY_LLVM_15", {"clang/lib/CodeGen/CGExprScalar.cpp",
                                             "llvm/lib/Target/AArch64/AArch64FastISel.cpp"});
  if (!tree) GTEST_SKIP() << "DESCRY_LLVM_15 is not set";
  const std::string path = "/more/llvm/lib/Target/AArch64/AArch64FastISel.cpp";
  EXPECT_THAT(tree->text(path + "?defs=RetVT"), HasSubstr("Lines Matching defs:RetVT"));
  EXPECT_EQ(lines_of(tree->html(path + "?defs=RetVT")), lines_of(tree->html(path + "?refs=RetVT")));
  EXPECT_TRUE(lines_of(tree->html(path + "?defs=RetVT")).contains("AArch64FastISel.cpp#197"));

  const std::string strict = tree->html("/more/clang/lib/CodeGen/CGExprScalar.cpp?defs=Result");
  EXPECT_FALSE(lines_of(strict).contains("CGExprScalar.cpp#288"));
  EXPECT_THAT(
      lines_of(tree->html(link_called(strict, "Other letter cases and comments")))["CGExprScalar.cpp#288"],
      HasSubstr("and returns the result"));
}

}  // namespace
}  // namespace descry::test
