// Imports what real SCIP indexers write.
#include "compiled_tree.h"

namespace descry::test {
namespace {

using navigation::Relation;

// Each sample also gets a file with a byte order mark and CRLF, which a checkout might not keep.
TEST(Tools, ScipTypeScript) {
  const CompiledTree tree;
  tree.write("web/src/marked.ts", "\xEF\xBB\xBFimport { Dog } from './pets';\r\nnew Dog().feed(3);\r\n");
  fs::copy("samples/typescript", tree.root() / "web", fs::copy_options::recursive);
  tree.shell("cd web && " NODE_PROGRAMS "/scip-typescript index --no-progress-bar --output ../../ts.scip");
  ASSERT_EQ(tree.index().status, 0);
  EXPECT_THAT(tree.meaning("web/src/day.ts", "feed(1)"), HasSubstr("perhaps"));

  const CommandResult result = tree.index({"--scip", tree.scratch() / "ts.scip"});
  EXPECT_THAT(result.output, testing::EndsWith(" in 3 files.\n")) << result.errors;
  EXPECT_EQ(tree.meaning("web/src/day.ts", "feed(1)"), "web/src/pets.ts:9 exact");
  EXPECT_EQ(tree.meaning("web/src/day.ts", "feed(2)"), "web/src/pets.ts:3 exact");
  EXPECT_EQ(tree.meaning("web/src/day.ts", "pet.feed(2)"), "web/src/day.ts:8 exact");
  EXPECT_EQ(tree.meaning("web/src/day.ts", "Cat(label"), "web/src/pets.ts:1 exact");
  EXPECT_EQ(tree.meaning("web/src/day.ts", "rescue()"), "web/src/pets.ts:14 exact");
  EXPECT_EQ(tree.meaning("web/src/marked.ts", "Dog }"), "web/src/pets.ts:8 exact");
  EXPECT_EQ(tree.meaning("web/src/day.ts", "max("), "web/src/pets.ts:18 perhaps");
  EXPECT_EQ(tree.uses("web/src/pets.ts", "max("), "");
  EXPECT_EQ(tree.uses("web/src/day.ts", "feed(1)"), "web/src/day.ts:4! web/src/marked.ts:2!");
  EXPECT_EQ(tree.uses("web/src/pets.ts", "grams * 2"), "web/src/pets.ts:10!");
  EXPECT_EQ(tree.related("web/src/pets.ts", "adopt", Relation::callers), "morning!");
  EXPECT_EQ(tree.related("web/src/day.ts", "morning", Relation::callees), "adopt! Dog::feed!");
}

TEST(Tools, ScipPython) {
  const CompiledTree tree;
  tree.write("shop/marked.py",
             "\xEF\xBB\xBF"
             "from shop.goods import Pen\r\nPen().price()\r\n");
  fs::copy("samples/python", tree.root(), fs::copy_options::recursive);
  tree.shell("echo [] > ../packages.json && " NODE_PROGRAMS
             "/scip-python index --quiet --project-name shop --project-version 1 "
             "--environment ../packages.json --output ../py.scip");
  const CommandResult result = tree.index({"--scip", tree.scratch() / "py.scip"});
  EXPECT_THAT(result.output, testing::EndsWith(" in 4 files.\n")) << result.errors;
  EXPECT_EQ(tree.meaning("shop/till.py", "price(discount"), "shop/goods.py:7 exact");
  EXPECT_EQ(tree.meaning("shop/till.py", "price()"), "shop/goods.py:2 exact");
  EXPECT_EQ(tree.meaning("shop/till.py", "book.price"), "shop/till.py:9 exact");
  EXPECT_EQ(tree.meaning("shop/till.py", "discount=1"), "shop/goods.py:7 exact");
  EXPECT_EQ(tree.meaning("shop/marked.py", "Pen"), "shop/goods.py:6 exact");
  EXPECT_EQ(tree.uses("shop/till.py", "discount=1"), "shop/goods.py:8! shop/till.py:5!");
  EXPECT_EQ(tree.uses("shop/till.py", "price(discount"), "shop/marked.py:2! shop/till.py:5!");
  EXPECT_EQ(tree.related("shop/goods.py", "stock", Relation::callers), "total!");
}

}  // namespace
}  // namespace descry::test
