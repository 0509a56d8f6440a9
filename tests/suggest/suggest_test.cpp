#include "suggest/suggest.h"

#include <gmock/gmock.h>

#include "fixture/indexed_tree.h"

namespace descry::suggest {
namespace {

using syntax::Box;
using testing::ElementsAre;
using testing::IsEmpty;
using Texts = std::vector<std::string>;

class Suggest : public testing::Test {
 protected:
  Suggest() {
    tree_.write(
        "open/lib/IRBuilder.cpp",
        "struct IRBuilder {\n  int getType() { return 1; }\n};\n// widow\nint widget_count, widget;\n");
    tree_.write("open/lib/Value.cpp",
                "struct Value {\n  int getType() { int wide = widget; return wide; }\n};\n");
    tree_.write("open/my docs/irregular builder notes.txt", "widget\n");
    tree_.write("closed/secret.c", "int widget, widget_secret;\n");
    tree_.config().indexing.directories_are_projects = true;
    tree_.update();
  }

  // The text of the box after taking each completion. The caret stands at the |.
  Texts completed(const std::string& typed, Box box = Box::line, syntax::Input input = {}) const {
    const size_t caret = typed.find('|');
    const std::string& text = input.text_of(box) = std::string(typed).erase(caret, 1);
    const Completions completions = complete(tree_.session(), selection_, input, box, caret);
    Texts texts;
    for (const Completion& item : completions.items) {
      texts.push_back(
          std::string(text).replace(completions.replaced.begin, completions.replaced.size(), item.insertion));
    }
    return texts;
  }

  Texts corrected(const syntax::Input& input) const {
    Texts texts;
    for (const Correction& correction : corrections(tree_.session(), selection_, input)) {
      texts.push_back(correction.input.text_of(correction.box));
    }
    return texts;
  }

  test::IndexedTree tree_;
  service::Selection selection_{.projects = {"open"}};
};

TEST_F(Suggest, CompletesWordsByTheirField) {
  EXPECT_THAT(completed("wid|"), ElementsAre("widget", "wide", "widget_count", "widow"));
  EXPECT_THAT(completed("refs:wido|"), IsEmpty());
  EXPECT_THAT(completed("defs:(a OR irb|x) z"), ElementsAre("defs:(a OR IRBuilder) z"));
  EXPECT_THAT(completed("Value::get|", Box::defs), ElementsAre("Value::getType"));
  EXPECT_THAT(completed("in:get|"), ElementsAre("in:getType"));
}

TEST_F(Suggest, CompletesNamesAndPaths) {
  EXPECT_THAT(completed("x type:|"), ElementsAre("x type:cxx", "x type:plain"));
  EXPECT_THAT(completed("-project:|"), ElementsAre("-project:open"));
  EXPECT_THAT(completed("kind:fu|"), ElementsAre("kind:function"));
  EXPECT_THAT(completed("is:co|"), ElementsAre("is:code", "is:comment"));
  EXPECT_THAT(completed("case:y|"), ElementsAre("case:yes"));
  EXPECT_THAT(completed("path:open/|"), ElementsAre("path:open/lib", "path:\"open/my docs\""));
  EXPECT_THAT(completed("val|", Box::path), ElementsAre("Value.cpp"));
  EXPECT_THAT(completed("file:val|"), ElementsAre("file:Value\\.cpp"));
}

TEST_F(Suggest, TheRestOfTheQueryNarrowsCompletions) {
  EXPECT_THAT(completed("path:value wid|"), ElementsAre("path:value wide", "path:value widget"));
  EXPECT_THAT(completed("wid|", Box::full, {.type = "plain"}), ElementsAre("widget"));
  EXPECT_THAT(completed("path:NOTES wid|"), ElementsAre("path:NOTES widget"));
  EXPECT_THAT(completed("path:NOTES OR wido|"), ElementsAre("path:NOTES OR widow"));
}

TEST_F(Suggest, NothingOutOfViewIsOfferedOrCounted) {
  const Completion first = complete(tree_.session(), selection_, {.line = "wid"}, Box::line, 3).items.at(0);
  EXPECT_EQ(first.score, 3);
  EXPECT_THAT(first.projects, ElementsAre("open"));
  EXPECT_EQ(complete(tree_.session(), {}, {.line = "wid"}, Box::line, 3).items.at(0).score, 4);
  EXPECT_THAT(completed("widget_s|"), IsEmpty());
  EXPECT_THAT(completed("path:sec|"), IsEmpty());
  EXPECT_THAT(corrected({.line = "widget_sekret"}), IsEmpty());
  EXPECT_THAT(find_files(tree_.session(), selection_, "secret.c"), IsEmpty());
  EXPECT_THAT(find_symbols(tree_.session(), selection_, "widget_secret"), IsEmpty());
}

TEST_F(Suggest, FollowsTheIndex) {
  tree_.write("open/lib/IRBuilder.cpp", "int widths;\n");
  tree_.update();
  EXPECT_THAT(completed("wid|"), ElementsAre("widget", "wide", "widths"));
}

TEST_F(Suggest, CorrectsOnlyWordsThatNoFileHas) {
  EXPECT_THAT(corrected({.line = "widget getTpye -absent"}), ElementsAre("widget getType -absent"));
  EXPECT_THAT(corrected({.defs = "irbuilder"}), ElementsAre("IRBuilder"));
  EXPECT_THAT(corrected({.refs = "vidget_count"}), ElementsAre("widget_count"));
  EXPECT_THAT(corrected({.line = "widget"}), IsEmpty());
}

TEST_F(Suggest, FindsFiles) {
  const std::vector<FileMatch> files = find_files(tree_.session(), selection_, "irbuild");
  ASSERT_EQ(files.size(), 2);
  EXPECT_EQ(files[0].path, "open/lib/IRBuilder.cpp");
  EXPECT_THAT(files[0].matches, ElementsAre(Range{9, 16}));
  EXPECT_EQ(find_files(tree_.session(), selection_, "lib/vcpp").at(0).path, "open/lib/Value.cpp");
  EXPECT_THAT(find_files(tree_.session(), selection_, std::string(500, 'a')), IsEmpty());
}

TEST_F(Suggest, FindsSymbols) {
  EXPECT_EQ(find_symbols(tree_.session(), selection_, "gT").size(), 2);
  EXPECT_EQ(find_symbols(tree_.session(), selection_, "builder").at(0).name, "IRBuilder");
  EXPECT_EQ(find_symbols(tree_.session(), selection_, "wide").at(0).name, "widget") << "locals are left out";
  const std::vector<SymbolMatch> qualified = find_symbols(tree_.session(), selection_, "Value::getT");
  ASSERT_EQ(qualified.size(), 1);
  EXPECT_EQ(qualified[0].path, "open/lib/Value.cpp");
  EXPECT_EQ(qualified[0].line, 2);
}

}  // namespace
}  // namespace descry::suggest
