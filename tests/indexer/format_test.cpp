// Every release must open the index of every earlier one. The samples are never made again.
#include <gmock/gmock.h>

#include "fixture/indexed_tree.h"
#include "service/files.h"

namespace descry::test {
namespace {

TEST(Format, VersionOneOpensWhole) {
  const TemporaryDirectory copy;
  fs::copy("samples/format-1", copy.path());
  const IndexedTree tree{store::DataDirectory(copy.path())};
  EXPECT_TRUE(tree.data().check().empty());

  EXPECT_EQ(tree.search("defs:Counter::next"), (Hits{{"lib/counter.cpp", {2}}}));
  EXPECT_EQ(tree.search("alue_77 in:next"), (Hits{{"lib/counter.cpp", {79}}}));
  EXPECT_EQ(tree.search("text:\"399 >>= 1\" is:code"), (Hits{{"lib/counter.cpp", {401}}}));
  EXPECT_EQ(tree.search("GRÜßE case:no"), (Hits{{"lib/notes.txt", {1}}}));
  EXPECT_EQ(tree.search("efc0ffee"), (Hits{{"lib/key.txt", {1}}}));
  EXPECT_EQ(tree.search("retired rev:v1"), (Hits{{"lib/old.c", {1}}}));
  EXPECT_EQ(tree.search("retired"), Hits());
  const service::Session session = tree.session();
  EXPECT_EQ(service::open_file(session, "lib/notes.txt").bytes(), "\xEF\xBB\xBFgrüße\r\n");
  EXPECT_EQ(service::open_file(session, "lib/data.bin").bytes(), std::string("a\0b", 3));
  EXPECT_EQ(service::open_file(session, "lib/link").note(), "notes.txt");
}

}  // namespace
}  // namespace descry::test
